## Go

rules-chinese = 中國規則
rules-japanese = 日本規則
rules-tromp-taylor = Tromp-Taylor
rules-aga = AGA 規則
rules-new-zealand = 紐西蘭規則
rules-chinese-help = 數子法：子空皆地，禁止全局同形。
rules-japanese-help = 比目法：計算目數與提子，雙活無目。
rules-aga-help = 數子法：同一方行棋時，禁止全局同形。
rules-new-zealand-help = 數子法，允許自殺；同一方行棋時，禁止全局同形。
rules-tromp-taylor-help = 數子法，允許自殺，死子須實際提掉。
style-classic-go-help = 教科書式下法：隨機模擬的樹搜尋。
style-greedy-go-help = 能提子就提，否則先救自己的棋。
komi = 貼目
handicap = 讓子
handicap-none = 不讓子
handicap-stones = 讓 { $count } 子
handicap-placing = 擺法
handicap-fixed = 固定星位
handicap-spread = 均勻分布
handicap-free = 自由擺放
place-handicap = 還需擺放 { $count } 子
handicap-help = 黑方可在任意位置擺放讓子。按一下棋子可將其取回。
usual-points = 使用常規位置
pass-button = 虛手
go-pass = 虛手
chose-to-pass = { $color }虛手
prisoners = 提子 { $count }
square-ko = { $square }，劫
square-dead-black = { $square }，黑方死子
square-dead-white = { $square }，白方死子
refused-ko = { $square } 是劫：須先在別處下一手
refused-superko = { $square } 會造成全局同形
refused-suicide = { $square } 沒有氣，是禁著點
refused = { $square } 不能落子
estimate = 形勢
estimating = 正在判斷形勢
estimated = 形勢：{ $lead }
lead = { $color }領先 { $points } 目
lead-even = 雙方持平
finding-dead = 正在判斷死子
counting = 終局點目
count-territory = 地
count-stones = 活子
count-prisoners = 提子
count-total = 合計
count-help = 按一下一塊棋可改變其死活。
count-all-alive = 盤上棋子一律算活。如有死子，請繼續對局將其提掉。
accept = 確認結果
resume-play = 繼續對局

## Resigning and networks

never-resign = 電腦從不認輸
go-network = 神經網路
go-network-help = 對弈、分析、形勢判斷、點目和覆盤都使用它。網路越大，棋力越強，速度越慢。
network-builtin = 內建
network-none = 不使用（隨機模擬）
network-credit = KataGo 的網路由 { $credit } 製作，授權條款見 { $url }
network-published = { $name } · { $size } MB · { $licence }
fetch-network = 下載 { $name }
network-not-fetched = 未能完成（{ $cause }）。
network-file = 檔案
network-file-hint = KataGo 網路檔案的路徑

## Ranks

kyu = { $number } 級
dan = { $number } 段
about-rank = 約 { $rank }
ranks-help = 段級位僅供參考，由引擎之間的 19 路對局估算。
your-rank = 你的段級位
rank-unknown = 不清楚
fair-terms = 建議
fair-handicap = 你是{ $color }，讓 { $count } 子，貼目 { $komi }
fair-komi = 你是{ $color }，不讓子，貼目 { $komi }
