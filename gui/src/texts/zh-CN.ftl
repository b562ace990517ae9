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

## Choosing the players

mode-computer = 人机对战
mode-two-player = 双人对战
mode-watch = 观战
two-player-help = 两人在同一棋盘上轮流落子。
board-size = 棋盘
rules = 规则
rules-freestyle = 自由
rules-standard = 标准
rules-renju = 连珠
rules-freestyle-help = 连成五子或更多即胜，无禁手。
rules-standard-help = 恰好连成五子才胜，长连不算。
rules-renju-help = 黑方有禁手：三三、四四和长连。
your-color = 你执
random = 随机
engine = 引擎
built-in = Heibai（内置）
style = 棋风
style-best = 最佳
style-classic = 经典
style-greedy = 贪心
style-classic-reversi-help = 教科书式下法：权衡位置与行动力。
style-greedy-reversi-help = 有角就占，否则选翻子最多的一手。
style-classic-gomoku-help = 教科书式下法：按三和四的棋形计分。
style-greedy-gomoku-help = 只看一步，兼顾进攻与防守。
level-label = 等级
adaptive = 自适应（{ $level }）
adaptive-help = 你赢则升一级，输则降一级。
external-level-help = 仅对带有 Level 选项的引擎有效。
thinking-time = 思考时间
seconds = { $seconds } 秒
depth = 深度
start-game = 开始对局

## Levels

level = { $number } · { $name }
card-level = 等级 { $level }
level-1 = 入门
level-2 = 新手
level-3 = 简单
level-4 = 休闲
level-5 = 中等
level-6 = 进阶
level-7 = 困难
level-8 = 专家
level-9 = 大师
level-10 = 全力

## Settings

language = 语言
language-system = 跟随系统
show-legal-moves = 标出可落子的位置
animate = 翻子动画
show-move-numbers = 显示手数
show-threats = 提醒活三和四
engines = 其他引擎
engines-help = 在此添加引擎，然后在“模式”中选用。
add-engine = 添加引擎
edit-engine = 编辑引擎
edit = 编辑
remove = 移除
save = 保存
engine-name = 名称
engine-command = 命令
engine-protocol = 协议
engine-folder = 工作目录
optional = 可选
command-help = 程序及其参数。含空格的路径请加引号。
unclosed-quote = 命令中的引号没有闭合。
name-taken = 已有同名引擎。

## Trouble

engine-restarted = { $fault }引擎已重启，对局不受影响。
engine-stopped = { $fault }对局已保留。请重试，或在“模式”中另选引擎。
fault-cannot-start = { $name } 无法启动（{ $detail }）。
fault-died = { $name } 意外退出。
fault-hung = { $name } 未能及时应答。
fault-illegal-move = { $name } 下了不合规则的一手（{ $detail }）。
fault-confused = { $name } 的应答无法使用（{ $detail }）。
settings-set-aside = 无法读取设置（{ $cause }），现使用默认设置。原文件已保留为 { $path }。
settings-unreadable = 无法读取设置（{ $cause }）。原文件保持不变，更改不会保存。
settings-not-saved = 无法保存设置（{ $cause }）。
no-chinese-font = 未安装中文字体，因此 Heibai 仍以英文显示。请安装 Noto Sans CJK 等字体后重新启动。

## Reversi openings

opening = { $name }
opening-perpendicular = 垂直开局
opening-diagonal = 对角开局
opening-parallel = 平行开局
opening-tiger = 虎定式
opening-aubrey = 奥布里定式
opening-stephenson = 斯蒂芬森定式
opening-no-kung = No-Kung 定式
opening-comp-oth = Comp'Oth 定式
opening-brightwell = 布莱特韦尔定式
opening-leaders-tiger = 利德虎定式
opening-rose-bill = 罗斯-比尔定式
opening-tamenori = 为则定式
opening-ganglion = Ganglion 定式
opening-cat = 猫定式
opening-swallow = 燕定式
opening-horse = 马定式
opening-rabbit = 兔定式
opening-rose = 罗斯定式
opening-cow = 牛定式
opening-chimney = 烟囱定式
opening-buffalo = 水牛定式
opening-heath = 希思定式
opening-heath-bat = 希思蝙蝠定式
opening-heath-chimney = 希思烟囱定式
opening-snake = 蛇定式
opening-wing = 翼形变例
opening-semi-wing = 半翼变例
opening-mouse = 鼠定式
