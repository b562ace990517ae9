## The menu bar

menu = 選單
menu-game = 對局
menu-view = 檢視
menu-help = 說明
screen-play = 對弈
undo-edit = 復原
edit-info = 對局資訊…
choose-players = 對手與規則…
toggle-mode = 切換人機與雙人
next-game = 切換棋類
type-move = 輸入著法
entry-help = Enter 落子，Esc 關閉。
entry-refused = 這裡不能這樣下。
step-above = 上一個變化
step-below = 下一個變化
previous-mistake = 上一處失誤
next-mistake = 下一處失誤
rotate = 旋轉棋盤
mirror = 左右翻轉棋盤
show-graph = 形勢圖
reset-panes = 恢復預設版面
analysis-options-menu = 分析選項…
go-networks-menu = 圍棋神經網路…
add-engine-menu = 新增引擎…

## Keys

keys = 快速鍵
keys-other = 其他按鍵
key-escape = 關閉、離開研究或結束
key-tab = 移到棋盤，再到各按鈕
key-enter = 在游標處落子
key-menus = 移到選單列
key-zoom-in = 放大
key-zoom-out = 縮小

## Panes

pane-analysis = 分析
collapse = 收合{ $pane }
expand = 展開{ $pane }
resize-board = 棋盤大小
resize-graph = 形勢圖高度
resize-panes = 面板高度
tree-name = 變化樹圖
comment-hint = 為此局面寫註解
empty-squares = 餘 { $count } 格
no-value = 尚無評估
graph-no-moves = 有了著法，這裡會顯示形勢圖。
graph-help = 覆盤後可看到每一手的形勢。
draw-graph = 覆盤並繪製形勢圖
graph-lead = { $color }領先 { $value }
graph-win-rate = { $color }勝率 { $value }
accuracy = 準確率

## The candidates

analysis-help = 引擎會列出最好的幾手及其變化。
start-analysis = 開始分析
analysis-at-end = 對局到此結束。
options = 選項
speed = 每秒 { $speed } 節點
candidate = 候選 { $rank }
column-move = 著法
value-for = { $color }評估
column-loss = 損失
column-visits = 計算量
column-line = 變化
played = 實戰
ownership = 歸屬
policy = 策略
analysis-options = 分析選項
effort = 分析時間
effort-unlimited = 直到局面改變
effort-help = 即時分析在每個局面上所用的時間。
candidates = 候選數
candidates-all = 全部
threads = 執行緒數

## Game information and the table of games

info-title = 對局資訊
info-black-rank = 黑方段位
info-white-rank = 白方段位
info-round = 輪次
info-place = 地點
apply = 套用
column-number = 序號
column-date = 日期
column-event = 賽事
column-result = 結果
sort-by = 依{ $column }排序
history-empty = 對局結束或被新對局取代後，會出現在這裡。
