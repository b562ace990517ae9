## The game

window-title = Heibai · { $game }
game-reversi = 黑白棋
game-gomoku = 五子棋
game-picker = 棋类
variant = { $size }×{ $size } · { $rules }
color-black = 黑方
color-white = 白方
you = 你
computer = 电脑
score-card = { $color }：{ $score }
no-moves = 尚未落子
pass = 跳过
square-empty = { $square }，空
square-legal = { $square }，可落子
square-black = { $square }，黑子
square-white = { $square }，白子
square-forbidden = { $square }，黑方禁手

## What is going on

your-turn = 轮到你了
turn = 轮到{ $color }
computer-thinking = 电脑思考中
color-thinking = { $color }思考中
finding-hint = 正在寻找提示
paused = 已暂停
engine-down = 引擎未在运行
passed = { $color }无处落子，跳过一手
you-passed = 你无处落子，跳过一手
hinted = 提示：{ $square }
depth-reached = 深度 { $depth }
evaluation = 评估 { $score }
exact-score = 精确值 { $score }
sees-win = { $moves } 步内获胜
sees-loss = { $moves } 步内落败
restarted = 新对局已开始
forbidden = { $square } 是禁手：{ $foul }
foul-overline = 长连
foul-double-four = 四四
foul-double-three = 三三
threat-four = { $color }有四，下一手成五
threat-three = { $color }有活三

## The result

you-win = 你赢了
computer-wins = 电脑获胜
color-wins = { $color }获胜
draw = 和棋
resigned = { $color }认输
in-a-row = 第 { $number } 手连成 { $count } 子
board-full = 棋盘已满
next-level = 下一局等级：{ $level }
play-again = 再来一局
play-again-help = 点击或按 R 键再来一局
view-board = 查看棋盘

## Buttons

new-game = 新对局
undo = 悔棋
redo = 重做
hint = 提示
pause = 暂停
resume = 继续
step = 单步
settings = 设置
engine-log = 引擎日志
mode-button = 模式：{ $mode }
try-again = 重试
dismiss = 知道了
close = 关闭
cancel = 取消
copy = 复制
clear = 清空

## Clocks, results and looking back

game-go = 围棋
out-of-time = { $color }超时
forfeited = { $color }被判负
won-by = 胜 { $points }
as-recorded = 据棋谱记载
win-rate = 胜率 { $percent }%
move-of = 第 { $number } 手，共 { $last } 手
looking-back = 点击棋盘返回对局
file = 文件
study = 研究
resign = 认输
