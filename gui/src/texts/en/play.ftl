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

## Clocks, results and looking back

game-go = Go
out-of-time = { $color } ran out of time
forfeited = { $color } forfeited
won-by = By { $points }
as-recorded = As the record says
win-rate = { $percent }% to win
move-of = Move { $number } of { $last }
looking-back = Click the board to go back to the game
file = File
study = Study
resign = Resign
