## The game

window-title = Heibai · { $game }
game-reversi = 黑白棋
game-gomoku = 五子棋
game-picker = 棋類
variant = { $size }×{ $size } · { $rules }
color-black = 黑方
color-white = 白方
you = 你
computer = 電腦
score-card = { $color }：{ $score }
no-moves = 尚未落子
pass = 跳過
square-empty = { $square }，空
square-legal = { $square }，可落子
square-black = { $square }，黑子
square-white = { $square }，白子
square-forbidden = { $square }，黑方禁手

## What is going on

your-turn = 輪到你了
turn = 輪到{ $color }
computer-thinking = 電腦思考中
color-thinking = { $color }思考中
finding-hint = 正在尋找提示
paused = 已暫停
engine-down = 引擎未在執行
passed = { $color }無處落子，跳過一手
you-passed = 你無處落子，跳過一手
hinted = 提示：{ $square }
depth-reached = 深度 { $depth }
evaluation = 評估 { $score }
exact-score = 精確值 { $score }
sees-win = { $moves } 步內獲勝
sees-loss = { $moves } 步內落敗
restarted = 新對局已開始
forbidden = { $square } 是禁手：{ $foul }
foul-overline = 長連
foul-double-four = 四四
foul-double-three = 三三
threat-four = { $color }有四，下一手成五
threat-three = { $color }有活三

## The result

you-win = 你贏了
computer-wins = 電腦獲勝
color-wins = { $color }獲勝
draw = 和棋
resigned = { $color }認輸
in-a-row = 第 { $number } 手連成 { $count } 子
board-full = 棋盤已滿
next-level = 下一局等級：{ $level }
play-again = 再來一局
play-again-help = 按一下或按 R 鍵再來一局
view-board = 檢視棋盤

## Buttons

new-game = 新對局
undo = 悔棋
redo = 重做
hint = 提示
pause = 暫停
resume = 繼續
step = 單步
settings = 設定
engine-log = 引擎記錄
mode-button = 模式：{ $mode }
try-again = 重試
dismiss = 知道了
close = 關閉
cancel = 取消
copy = 複製
clear = 清除

## Clocks, results and looking back

game-go = 圍棋
out-of-time = { $color }超時
forfeited = { $color }被判負
won-by = 勝 { $points }
as-recorded = 據棋譜記載
win-rate = 勝率 { $percent }%
move-of = 第 { $number } 手，共 { $last } 手
looking-back = 按一下棋盤返回對局
file = 檔案
study = 研究
resign = 認輸
