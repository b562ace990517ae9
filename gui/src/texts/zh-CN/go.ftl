## Go

rules-chinese = 中国规则
rules-japanese = 日本规则
rules-tromp-taylor = Tromp-Taylor
rules-aga = AGA 规则
rules-new-zealand = 新西兰规则
rules-chinese-help = 数子法：子空皆地，禁止全局同形。
rules-japanese-help = 数目法：计算目数与提子，双活无目。
rules-aga-help = 数子法：同一方行棋时，禁止全局同形。
rules-new-zealand-help = 数子法，允许自杀；同一方行棋时，禁止全局同形。
rules-tromp-taylor-help = 数子法，允许自杀，死子须实际提掉。
style-classic-go-help = 教科书式下法：随机模拟的树搜索。
style-greedy-go-help = 能提子就提，否则先救自己的棋。
komi = 贴目
handicap = 让子
handicap-none = 不让子
handicap-stones = 让 { $count } 子
handicap-placing = 摆法
handicap-fixed = 固定星位
handicap-spread = 均匀分布
handicap-free = 自由摆放
place-handicap = 还需摆放 { $count } 子
handicap-help = 黑方可在任意位置摆放让子。点击棋子可将其取回。
usual-points = 使用常规位置
pass-button = 停一手
go-pass = 停一手
chose-to-pass = { $color }停一手
prisoners = 提子 { $count }
square-ko = { $square }，劫
square-dead-black = { $square }，黑方死子
square-dead-white = { $square }，白方死子
refused-ko = { $square } 是劫：须先在别处下一手
refused-superko = { $square } 会造成全局同形
refused-suicide = { $square } 没有气，是禁入点
refused = { $square } 不能落子
estimate = 形势
estimating = 正在判断形势
estimated = 形势：{ $lead }
lead = { $color }领先 { $points } 目
lead-even = 双方持平
finding-dead = 正在判断死子
counting = 终局点目
count-territory = 地
count-stones = 活子
count-prisoners = 提子
count-total = 合计
count-help = 点击一块棋可改变其死活。
count-all-alive = 盘上棋子一律算活。如有死子，请继续对局将其提掉。
accept = 确认结果
resume-play = 继续对局

## Resigning and networks

never-resign = 电脑从不认输
go-network = 神经网络
go-network-help = 对弈、分析、形势判断、点目和复盘都使用它。网络越大，棋力越强，速度越慢。
network-builtin = 内置
network-none = 不使用（随机模拟）
network-credit = KataGo 的网络由 { $credit } 制作，许可条款见 { $url }
network-published = { $name } · { $size } MB · { $licence }
fetch-network = 下载 { $name }
network-not-fetched = 未能完成（{ $cause }）。
network-file = 文件
network-file-hint = KataGo 网络文件的路径

## Ranks

kyu = { $number } 级
dan = { $number } 段
about-rank = 约 { $rank }
ranks-help = 段级位仅供参考，由引擎之间的 19 路对局估算。
your-rank = 你的段级位
rank-unknown = 不清楚
fair-terms = 建议
fair-handicap = 你是{ $color }，让 { $count } 子，贴目 { $komi }
fair-komi = 你是{ $color }，不让子，贴目 { $komi }
