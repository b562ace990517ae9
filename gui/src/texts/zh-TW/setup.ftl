## Choosing the players

mode-computer = 人機對戰
mode-two-player = 雙人對戰
mode-watch = 觀戰
two-player-help = 兩人在同一棋盤上輪流落子。
board-size = 棋盤
rules = 規則
rules-freestyle = 自由
rules-standard = 標準
rules-renju = 連珠
rules-freestyle-help = 連成五子或更多即勝，無禁手。
rules-standard-help = 恰好連成五子才勝，長連不算。
rules-renju-help = 黑方有禁手：三三、四四和長連。
your-color = 你執
random = 隨機
engine = 引擎
built-in = Heibai（內建）
style = 棋風
style-best = 最佳
style-classic = 經典
style-greedy = 貪心
style-classic-reversi-help = 教科書式下法：權衡位置與行動力。
style-greedy-reversi-help = 有角就佔，否則選翻子最多的一手。
style-classic-gomoku-help = 教科書式下法：按三和四的棋形計分。
style-greedy-gomoku-help = 只看一步，兼顧進攻與防守。
level-label = 等級
adaptive = 自動調整（{ $level }）
adaptive-help = 你贏則升一級，輸則降一級。
external-level-help = 僅對具有 Level 選項的引擎有效。
thinking-time = 思考時間
seconds = { $seconds } 秒
depth = 深度
start-game = 開始對局

## Levels

level = { $number } · { $name }
card-level = 等級 { $level }
level-1 = 入門
level-2 = 新手
level-3 = 簡單
level-4 = 休閒
level-5 = 中等
level-6 = 進階
level-7 = 困難
level-8 = 專家
level-9 = 大師
level-10 = 全力

## Settings

language = 語言
language-system = 跟隨系統
show-legal-moves = 標示可落子的位置
animate = 翻子動畫
show-move-numbers = 顯示手數
show-threats = 提醒活三和四
engines = 其他引擎
engines-help = 在此新增引擎，然後在「模式」中選用。
add-engine = 新增引擎
edit-engine = 編輯引擎
edit = 編輯
remove = 移除
save = 儲存
engine-name = 名稱
engine-command = 指令
engine-protocol = 協定
engine-folder = 工作目錄
optional = 選填
command-help = 程式及其參數。含空格的路徑請加上引號。
unclosed-quote = 指令中的引號沒有成對。
name-taken = 已有同名引擎。

## Sound, analysis and clocks

play-sound = 落子音效
analyst = 分析引擎
clock = 計時
clock-none = 不計時
clock-sudden-death = 包干
clock-increment = 加秒
clock-byo-yomi = 讀秒
clock-time = 用時
unit-minutes = 分
unit-seconds = 秒
clock-canadian = 加拿大讀秒
unit-moves = 手

## The person, the look, and trying an engine

your-name = 你的名字
your-name-hint = 寫入你的棋譜
theme = 主題
theme-system = 跟隨系統
theme-light = 淺色
theme-dark = 深色
set-wood = 木紋
set-flat = 簡潔
show-evaluation = 電腦思考時顯示其評估
ponder = 利用對方的時間思考
detect = 自動偵測
try-engine = 試執行
trying-engine = 正在啟動引擎…
engine-found = { $name } 以 { $protocol } 協定回應。
engine-not-found = 引擎沒有回應（{ $cause }）。
save-anyway = 仍然儲存
