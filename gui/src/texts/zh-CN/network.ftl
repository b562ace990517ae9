## Hosting and joining

network = 联机
host-menu = 创建对局…
join-menu = 加入对局…
leave = 退出联机
resign-and-leave = 认输并退出
host-title = 创建联机对局
join-title = 加入联机对局
host = 创建
join = 加入
listen-on = 监听地址
listen-help = 0.0.0.0 表示本机所有 IPv4 地址，[::] 则包括 IPv6。
invitation = 邀请
address = 地址
code = 邀请码
join-help = 粘贴棋友发来的邀请，或输入地址。
join-found = 将用邀请码 { $code } 加入 { $address }。
no-address = 地址的格式如 192.168.1.5:7361、[fd00::5]:7361 或 example.org:7361。
bad-port = 端口必须是不超过 65535 的数字。
no-code = 还需要邀请码。
bad-code = 邀请码太长，或含有无法输入的字符。
send-invitation = 把这份邀请发给棋友。
copy-invitation = 复制邀请
copy-other = 改用 { $address } 复制
no-network = 无法开始联机对局（{ $cause }）。

## The link

waiting-for-friend = 等待棋友加入
connecting = 正在连接
not-connected = 未连接
link-lost = 连接已断开
connected = 已连接，通信已加密
awaiting-return = 正在等待棋友重新连接。
calling = 正在连接 { $address }，会自动重试。
link-port-in-use = 端口 { $port } 已被其他程序占用。请关闭该程序，或换一个端口。
link-cannot-listen = 无法监听 { $address }（{ $cause }）。
link-unknown-name = 找不到 { $address } 中的主机名。
link-refused = 连接被拒绝：该地址上没有人创建对局。
link-unreachable = 无法访问对方的电脑（{ $cause }）。
link-silent = 对方没有响应。
link-closed = 对方关闭了连接。
link-not-heibai = 该地址上应答的程序不是 Heibai。
link-version = 对方的联机协议是第 { $theirs } 版，本机是第 { $ours } 版。请更新较旧的 Heibai。
link-wrong-code = 邀请码不正确。请向棋友索取邀请后重新加入。
link-code-tried = 有人用错误的邀请码尝试加入。
link-other-guest = 已有另一位棋友在对局中。
link-oversized = 对方发来的消息超过了 64 KiB 的上限。
link-misbehaved = 对方的消息不合规则，连接已断开，对局不受影响（{ $cause }）。
link-rejected = 对方不接受本机发出的着法。
link-records-differ = 双方的对局记录不一致，无法继续。请退出后重新开始。
link-left = 棋友已退出。
session-not-saved = 对局无法保存（{ $cause }）。保存成功后才会发送你的着法。
session-full = 本次联机的着法或聊天已达上限。请退出后重新开始。

## The game

friend = 棋友
friends-turn = 轮到棋友
friend-wins = 棋友获胜
by-agreement = 双方同意
offer-draw = 求和
rematch = 再来一局
accept-offer = 同意
decline-offer = 拒绝
undo-offered = 棋友请求悔棋
undo-question = 同意对方悔一手棋吗？
undo-asked = 已请求悔棋，等待答复
undo-declined = 棋友不同意悔棋
draw-offered = 棋友提议和棋
draw-question = 同意和棋吗？
draw-asked = 已提议和棋，等待答复
draw-declined = 棋友不同意和棋
rematch-offered = 棋友邀请再来一局
rematch-question = 交换黑白，再来一局吗？
rematch-asked = 已邀请再来一局，等待答复
rematch-declined = 棋友婉拒了再来一局
count-awaited = 等待棋友确认结果
count-accepted = 棋友已确认结果
chat-hint = 说点什么
you-said = 你：{ $line }
friend-said = 棋友：{ $line }

## The terms

terms-offered = 棋友提出了以下条件
accept-terms = 接受并开始
no-clock = 不计时
you-play = 你执{ $color }
