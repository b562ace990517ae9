## Hosting and joining

network = 連線
host-menu = 建立對局…
join-menu = 加入對局…
leave = 離開連線對局
resign-and-leave = 認輸並離開
host-title = 建立連線對局
join-title = 加入連線對局
host = 建立
join = 加入
listen-on = 監聽位址
listen-help = 0.0.0.0 表示本機所有 IPv4 位址，[::] 則包含 IPv6。
invitation = 邀請
address = 位址
code = 邀請碼
join-help = 貼上棋友傳來的邀請，或輸入位址。
join-found = 將以邀請碼 { $code } 加入 { $address }。
no-address = 位址的格式如 192.168.1.5:7361、[fd00::5]:7361 或 example.org:7361。
bad-port = 連接埠必須是不超過 65535 的數字。
no-code = 還需要邀請碼。
bad-code = 邀請碼太長，或含有無法輸入的字元。
send-invitation = 把這份邀請傳給棋友。
copy-invitation = 複製邀請
copy-other = 改用 { $address } 複製
no-network = 無法開始連線對局（{ $cause }）。

## The link

waiting-for-friend = 等待棋友加入
connecting = 正在連線
not-connected = 未連線
link-lost = 連線已中斷
connected = 已連線，通訊已加密
awaiting-return = 正在等待棋友重新連線。
calling = 正在連線至 { $address }，會自動重試。
link-port-in-use = 連接埠 { $port } 已被其他程式占用。請關閉該程式，或換一個連接埠。
link-cannot-listen = 無法監聽 { $address }（{ $cause }）。
link-unknown-name = 找不到 { $address } 中的主機名稱。
link-refused = 連線遭拒：該位址上沒有人建立對局。
link-unreachable = 無法連上對方的電腦（{ $cause }）。
link-silent = 對方沒有回應。
link-closed = 對方關閉了連線。
link-not-heibai = 該位址上回應的程式不是 Heibai。
link-version = 對方的連線協定是第 { $theirs } 版，本機是第 { $ours } 版。請更新較舊的 Heibai。
link-wrong-code = 邀請碼不正確。請向棋友索取邀請後重新加入。
link-code-tried = 有人以錯誤的邀請碼嘗試加入。
link-other-guest = 已有另一位棋友在對局中。
link-oversized = 對方傳來的訊息超過了 64 KiB 的上限。
link-misbehaved = 對方的訊息不合規則，連線已中斷，對局不受影響（{ $cause }）。
link-rejected = 對方不接受本機送出的著法。
link-records-differ = 雙方的對局紀錄不一致，無法繼續。請離開後重新開始。
link-left = 棋友已離開。
session-not-saved = 對局無法儲存（{ $cause }）。儲存成功後才會傳送你的著法。
session-full = 本次連線的著法或聊天已達上限。請離開後重新開始。

## The game

friend = 棋友
friends-turn = 輪到棋友
friend-wins = 棋友獲勝
by-agreement = 雙方同意
offer-draw = 求和
rematch = 再來一局
accept-offer = 同意
decline-offer = 拒絕
undo-offered = 棋友請求悔棋
undo-question = 同意對方悔一手棋嗎？
undo-asked = 已請求悔棋，等待回覆
undo-declined = 棋友不同意悔棋
draw-offered = 棋友提議和棋
draw-question = 同意和棋嗎？
draw-asked = 已提議和棋，等待回覆
draw-declined = 棋友不同意和棋
rematch-offered = 棋友邀請再來一局
rematch-question = 交換黑白，再來一局嗎？
rematch-asked = 已邀請再來一局，等待回覆
rematch-declined = 棋友婉拒了再來一局
count-awaited = 等待棋友確認結果
count-accepted = 棋友已確認結果
chat-hint = 說點什麼
you-said = 你：{ $line }
friend-said = 棋友：{ $line }

## The terms

terms-offered = 棋友提出了以下條件
accept-terms = 接受並開始
no-clock = 不計時
you-play = 你執{ $color }
