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

## Trouble

engine-restarted = { $fault }引擎已重新啟動，對局不受影響。
engine-stopped = { $fault }對局已保留。請重試，或在「模式」中另選引擎。
fault-cannot-start = { $name } 無法啟動（{ $detail }）。
fault-died = { $name } 意外結束。
fault-hung = { $name } 未能及時回應。
fault-illegal-move = { $name } 下了不合規則的一手（{ $detail }）。
fault-confused = { $name } 的回應無法使用（{ $detail }）。
settings-set-aside = 無法讀取設定（{ $cause }），現使用預設值。原檔案已保留為 { $path }。
settings-unreadable = 無法讀取設定（{ $cause }）。原檔案保持不變，變更不會儲存。
settings-not-saved = 無法儲存設定（{ $cause }）。
no-chinese-font = 未安裝中文字型，因此 Heibai 仍以英文顯示。請安裝 Noto Sans CJK 等字型後重新啟動。

## Reversi openings

opening = { $name }
opening-perpendicular = 垂直開局
opening-diagonal = 對角開局
opening-parallel = 平行開局
opening-tiger = 虎定石
opening-aubrey = 奧布里定石
opening-stephenson = 史蒂芬森定石
opening-no-kung = No-Kung 定石
opening-comp-oth = Comp'Oth 定石
opening-brightwell = 布萊特威爾定石
opening-leaders-tiger = 利德虎定石
opening-rose-bill = 羅斯-比爾定石
opening-tamenori = 為則定石
opening-ganglion = Ganglion 定石
opening-cat = 貓定石
opening-swallow = 燕定石
opening-horse = 馬定石
opening-rabbit = 兔定石
opening-rose = 羅斯定石
opening-cow = 牛定石
opening-chimney = 煙囪定石
opening-buffalo = 水牛定石
opening-heath = 希斯定石
opening-heath-bat = 希斯蝙蝠定石
opening-heath-chimney = 希斯煙囪定石
opening-snake = 蛇定石
opening-wing = 翼形變化
opening-semi-wing = 半翼變化
opening-mouse = 鼠定石
