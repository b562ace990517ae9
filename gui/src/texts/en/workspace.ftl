## The menu bar

menu = Menu
menu-game = Game
menu-view = View
menu-help = Help
screen-play = Play
undo-edit = Undo
edit-info = Game information…
choose-players = Players and rules…
toggle-mode = Computer or two players
next-game = Next kind of game
type-move = Type a move
entry-help = Enter plays. Esc closes.
entry-refused = That cannot be played here.
step-above = Variation above
step-below = Variation below
previous-mistake = Previous mistake
next-mistake = Next mistake
rotate = Rotate the board
mirror = Mirror the board
show-graph = Graph
reset-panes = Reset the panes
analysis-options-menu = Analysis options…
go-networks-menu = Go network…
add-engine-menu = Add an engine…

## Keys

keys = Keys
keys-other = Other keys
key-escape = Close, leave Study, or quit
key-tab = To the board, then the buttons
key-enter = Play at the cursor
key-menus = To the menus
key-zoom-in = Zoom in
key-zoom-out = Zoom out

## Panes

pane-analysis = Analysis
collapse = Collapse { $pane }
expand = Expand { $pane }
resize-board = Size of the board
resize-graph = Height of the graph
resize-panes = Height of the panes
tree-name = Tree of variations
comment-hint = Write about this position
empty-squares = { $count } empty
no-value = No value yet
graph-no-moves = The graph follows the moves of a game.
graph-help = A review shows who was ahead at each move.
draw-graph = Review and draw the graph
graph-lead = { $color }'s lead { $value }
graph-win-rate = { $color }'s win rate { $value }
accuracy = Accuracy

## The candidates

analysis-help = The engine lists the best moves and their lines.
start-analysis = Start the analysis
analysis-at-end = The game is over here.
options = Options
speed = { $speed } nodes/s
candidate = Candidate { $rank }
column-move = Move
value-for = For { $color }
column-loss = Loss
column-visits = Visits
column-line = Line
played = played
ownership = Ownership
policy = Policy
analysis-options = Analysis options
effort = Effort
effort-unlimited = Until the board changes
effort-help = The time for each position in live analysis.
candidates = Candidates
candidates-all = All
threads = Threads

## Game information and the table of games

info-title = Game information
info-black-rank = Black's rank
info-white-rank = White's rank
info-round = Round
info-place = Place
apply = Apply
column-number = No.
column-date = Date
column-event = Event
column-result = Result
sort-by = Sort by { $column }
history-empty = A game comes here when it ends, or when another takes its place.
