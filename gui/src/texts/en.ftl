## The game

window-title = Heibai · { $game }
game-reversi = Reversi
game-gomoku = Gomoku
game-picker = Game
variant = { $size }×{ $size } · { $rules }
color-black = Black
color-white = White
you = You
computer = Computer
score-card = { $color }: { $score }
no-moves = No moves yet
pass = pass
square-empty = { $square }, empty
square-legal = { $square }, legal move
square-black = { $square }, black
square-white = { $square }, white
square-forbidden = { $square }, forbidden to Black

## What is going on

your-turn = Your turn
turn = { $color } to move
computer-thinking = The computer is thinking
color-thinking = { $color } is thinking
finding-hint = Looking for a hint
paused = Paused
engine-down = The engine is stopped
passed = { $color } has no move and passes
you-passed = You had no move and passed
hinted = Hint: { $square }
depth-reached = Depth { $depth }
evaluation = Evaluation { $score }
exact-score = Exact { $score }
sees-win = Wins in { $moves }
sees-loss = Loses in { $moves }
restarted = A new game has begun
forbidden = { $square } is forbidden: { $foul }
foul-overline = six or more in a row
foul-double-four = a double four
foul-double-three = a double three
threat-four = { $color } threatens five
threat-three = { $color } has an open three

## The result

you-win = You win
computer-wins = The computer wins
color-wins = { $color } wins
draw = A draw
resigned = { $color } resigned
in-a-row = { $count } in a row on move { $number }
board-full = The board is full
next-level = Next game: level { $level }
play-again = Play again
play-again-help = Click or press R to play again
view-board = View the board

## Buttons

new-game = New game
undo = Undo
redo = Redo
hint = Hint
pause = Pause
resume = Resume
step = Step
settings = Settings
engine-log = Engine log
mode-button = Mode: { $mode }
try-again = Try again
dismiss = Dismiss
close = Close
cancel = Cancel
copy = Copy
clear = Clear

## Choosing the players

mode-computer = vs computer
mode-two-player = Two players
mode-watch = Watch
two-player-help = Two people take turns at this board.
board-size = Board
rules = Rules
rules-freestyle = Freestyle
rules-standard = Standard
rules-renju = Renju
rules-freestyle-help = Five or more in a row win.
rules-standard-help = Exactly five in a row win. Six do not.
rules-renju-help = Black may not make a double three, a double four, or six or more in a row.
your-color = You play
random = Random
engine = Engine
built-in = Heibai (built in)
style = Style
style-best = Best
style-classic = Classic
style-greedy = Greedy
style-classic-reversi-help = The textbook player: square weights and mobility.
style-greedy-reversi-help = Takes a corner if it can, or else flips the most.
style-classic-gomoku-help = The textbook player: counts threes and fours.
style-greedy-gomoku-help = Looks one move ahead, to attack or defend.
level-label = Level
adaptive = Adaptive ({ $level })
adaptive-help = Moves up when you win, and down when you lose.
external-level-help = For an engine that has a Level option.
thinking-time = Thinking time
seconds = { $seconds } s
depth = Depth
start-game = Start game

## Levels

level = { $number } · { $name }
card-level = Level { $level }
level-1 = Beginner
level-2 = Novice
level-3 = Easy
level-4 = Casual
level-5 = Medium
level-6 = Skilled
level-7 = Hard
level-8 = Expert
level-9 = Master
level-10 = Full strength

## Settings

language = Language
language-system = Same as the system
show-legal-moves = Mark the legal moves
animate = Animate flips
show-move-numbers = Number the stones
show-threats = Warn of open threes and fours
engines = Other engines
engines-help = Add an engine here, then choose it under Mode.
add-engine = Add an engine
edit-engine = Edit the engine
edit = Edit
remove = Remove
save = Save
engine-name = Name
engine-command = Command
engine-protocol = Protocol
engine-folder = Folder
optional = Optional
command-help = The program and its arguments. Put quotes around a path with spaces.
unclosed-quote = A quote in the command is not closed.
name-taken = Another engine has this name.

## Trouble

engine-restarted = { $fault } It was restarted, and the game is kept.
engine-stopped = { $fault } The game is kept. Try again, or choose another engine under Mode.
fault-cannot-start = { $name } did not start ({ $detail }).
fault-died = { $name } stopped unexpectedly.
fault-hung = { $name } did not answer in time.
fault-illegal-move = { $name } played an illegal move ({ $detail }).
fault-confused = { $name } gave no usable answer ({ $detail }).
settings-set-aside = The settings could not be read ({ $cause }), so the defaults are in use. The file is kept as { $path }.
settings-unreadable = The settings could not be read ({ $cause }). The file is left alone, and changes will not be saved.
settings-not-saved = The settings could not be saved ({ $cause }).
no-chinese-font = No Chinese font is installed, so Heibai stays in English. Install one, such as Noto Sans CJK, and start Heibai again.

## Reversi openings

opening = Opening: { $name }
opening-perpendicular = Perpendicular
opening-diagonal = Diagonal
opening-parallel = Parallel
opening-tiger = Tiger
opening-aubrey = Aubrey
opening-stephenson = Stephenson
opening-no-kung = No-Kung
opening-comp-oth = Comp'Oth
opening-brightwell = Brightwell
opening-leaders-tiger = Leader's Tiger
opening-rose-bill = Rose-Bill
opening-tamenori = Tamenori
opening-ganglion = Ganglion
opening-cat = Cat
opening-swallow = Swallow
opening-horse = Horse
opening-rabbit = Rabbit
opening-rose = Rose
opening-cow = Cow
opening-chimney = Chimney
opening-buffalo = Buffalo
opening-heath = Heath
opening-heath-bat = Heath-Bat
opening-heath-chimney = Heath-Chimney
opening-snake = Snake
opening-wing = Wing
opening-semi-wing = Semi-Wing
opening-mouse = Mouse
