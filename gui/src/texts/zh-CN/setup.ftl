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

## Sound, analysis and clocks

play-sound = 落子音效
analyst = 分析引擎
clock = 计时
clock-none = 不计时
clock-sudden-death = 包干
clock-increment = 加秒
clock-byo-yomi = 读秒
clock-time = 用时
unit-minutes = 分
unit-seconds = 秒
clock-canadian = 加拿大读秒
unit-moves = 手

## The person, the look, and trying an engine

your-name = 你的名字
your-name-hint = 写入你的棋谱
theme = 主题
theme-system = 跟随系统
theme-light = 浅色
theme-dark = 深色
set-wood = 木纹
set-flat = 简洁
show-evaluation = 电脑思考时显示其评估
ponder = 利用对方的时间思考
detect = 自动检测
try-engine = 试运行
trying-engine = 正在启动引擎…
engine-found = { $name } 以 { $protocol } 协议应答。
engine-not-found = 引擎没有应答（{ $cause }）。
save-anyway = 仍然保存
