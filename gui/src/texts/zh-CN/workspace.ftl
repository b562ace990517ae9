## The menu bar

menu = 菜单
menu-game = 对局
menu-view = 视图
menu-help = 帮助
screen-play = 对弈
undo-edit = 撤销
edit-info = 对局信息…
choose-players = 对手与规则…
toggle-mode = 切换人机与双人
next-game = 切换棋类
type-move = 输入着法
entry-help = 回车落子，Esc 关闭。
entry-refused = 这里不能这样下。
step-above = 上一个变化
step-below = 下一个变化
previous-mistake = 上一处失误
next-mistake = 下一处失误
rotate = 旋转棋盘
mirror = 左右翻转棋盘
show-graph = 形势图
reset-panes = 恢复默认布局
analysis-options-menu = 分析选项…
go-networks-menu = 围棋神经网络…
add-engine-menu = 添加引擎…

## Keys

keys = 快捷键
keys-other = 其他按键
key-escape = 关闭、离开研究或退出
key-tab = 移到棋盘，再到各按钮
key-enter = 在光标处落子
key-menus = 移到菜单栏
key-zoom-in = 放大
key-zoom-out = 缩小

## Panes

pane-analysis = 分析
collapse = 收起{ $pane }
expand = 展开{ $pane }
resize-board = 棋盘大小
resize-graph = 形势图高度
resize-panes = 面板高度
tree-name = 变化树图
comment-hint = 为此局面写注释
empty-squares = 余 { $count } 格
no-value = 尚无评估
graph-no-moves = 有了着法，这里会显示形势图。
graph-help = 复盘后可看到每一手的形势。
draw-graph = 复盘并绘制形势图
graph-lead = { $color }领先 { $value }
graph-win-rate = { $color }胜率 { $value }
accuracy = 准确率

## The candidates

analysis-help = 引擎会列出最好的几手及其变化。
start-analysis = 开始分析
analysis-at-end = 对局到此结束。
options = 选项
speed = 每秒 { $speed } 节点
candidate = 候选 { $rank }
column-move = 着法
value-for = { $color }评估
column-loss = 损失
column-visits = 计算量
column-line = 变化
played = 实战
ownership = 归属
policy = 策略
analysis-options = 分析选项
effort = 分析时间
effort-unlimited = 直到局面改变
effort-help = 实时分析在每个局面上所用的时间。
candidates = 候选数
candidates-all = 全部
threads = 线程数

## Game information and the table of games

info-title = 对局信息
info-black-rank = 黑方段位
info-white-rank = 白方段位
info-round = 轮次
info-place = 地点
apply = 应用
column-number = 序号
column-date = 日期
column-event = 赛事
column-result = 结果
sort-by = 按{ $column }排序
history-empty = 对局结束或被新对局取代后，会出现在这里。
