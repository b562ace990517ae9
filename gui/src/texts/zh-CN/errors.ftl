## Errors

engine-restarted = { $fault }引擎已重启，对局不受影响。
engine-stopped = { $fault }对局已保留。请重试，或在“模式”中另选引擎。
fault-cannot-start = { $name } 无法启动（{ $detail }）。
fault-died = { $name } 意外退出。
fault-hung = { $name } 未能及时应答。
fault-illegal-move = { $name } 下了不合规则的一手（{ $detail }）。
fault-protocol = { $name } 的应答无法使用（{ $detail }）。
settings-set-aside = 无法读取设置（{ $cause }），现使用默认设置。原文件已保留为 { $path }。
settings-unreadable = 无法读取设置（{ $cause }）。原文件保持不变，更改不会保存。
settings-not-saved = 无法保存设置（{ $cause }）。
no-chinese-font = 未安装中文字体，因此 Heibai 仍以英文显示。请安装 Noto Sans CJK 等字体后重新启动。

## Errors with files

games-set-aside = 无法读取上次的对局（{ $cause }）。原文件已保留为 { $path }。
games-unreadable = 无法读取上次的对局（{ $cause }）。原文件保持不变。
games-not-saved = 对局无法自动保存（{ $cause }）。Heibai 会在每一手后重试。
practice-set-aside = 无法读取练习题（{ $cause }）。原文件已保留为 { $path }。
practice-unreadable = 无法读取练习题（{ $cause }）。原文件保持不变，新题目不会保存。
practice-not-saved = 无法保存练习题（{ $cause }）。
not-opened = 无法打开（{ $cause }）。当前对局不受影响。
record-warnings = 棋谱已打开，但部分内容有误（{ $cause }）。
guessed-encoding = 文件没有注明编码，已按推测的 { $encoding } 读取。如果姓名显示有误，请用“heibai 文件 --encoding 编码”打开。
not-written = 未能保存（{ $cause }）。原有文件保持不变。
left-out = 棋谱已保存，但此格式无法容纳全部内容（{ $cause }）。

## Quitting

unsaved-title = 不保存就退出吗？
unsaved-help = 自动保存失败，最近的着法将会丢失。可以先把当前对局另存到别处。
quit-anyway = 退出

## What the system refuses

cause-link = { $first }：{ $rest }
cause-list = { $first }；{ $rest }
system-not-found = 没有这个文件或文件夹
system-no-permission = 没有权限
system-disk-full = 磁盘已满
system-read-only = 磁盘是只读的
system-is-folder = 这是一个文件夹
system-not-folder = 路径中有一段不是文件夹
system-refused = 连接被拒绝
system-no-route = 网络不可达
system-not-our-address = 本机没有这个地址
system-timed-out = 等待超时

## Records that were cut short or refused

stopped-short = 对局只打开到一手无法读取或不合规则的着法之前（{ $cause }）。
rules-refused = 本局的着法不符合该规则，因此未作更改（{ $cause }）。
