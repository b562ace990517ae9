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

## Sound, analysis and clocks

play-sound = Sound of the stones
analyst = Analysis
clock = Clock
clock-none = None
clock-sudden-death = Sudden death
clock-increment = Increment
clock-byo-yomi = Byo-yomi
clock-time = Time
unit-minutes = min
unit-seconds = s
clock-canadian = Canadian byo-yomi
unit-moves = moves

## The person, the look, and trying an engine

your-name = Your name
your-name-hint = For the records of your games
theme = Theme
theme-system = System
theme-light = Light
theme-dark = Dark
set-wood = Wood
set-flat = Flat
show-evaluation = Show the computer's evaluation while it thinks
ponder = Think in the opponent's time
detect = Find it by trying
try-engine = Try it
trying-engine = Starting the engine…
engine-found = { $name } answers in { $protocol }.
engine-not-found = No engine answered ({ $cause }).
save-anyway = Save anyway
