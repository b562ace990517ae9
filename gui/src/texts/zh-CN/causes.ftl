## Why a file could not be read or written

cause-other-game = { $cause }。如果不是黑白棋，请先切换棋类，或使用 --game
cause-cannot-read = 无法读取 { $path }
cause-cannot-write = 无法写入 { $path }
cause-read-only = 文件是只读的
cause-too-large = 文件超过了 { $size } MiB 的上限
cause-not-text = 这不是棋谱文件
cause-not-encoded = 这不是 { $encoding } 文本
cause-newer = 文件是第 { $theirs } 版，本程序只能读取第 { $ours } 版
cause-no-game = 没有找到棋谱
cause-formats = 应为 SGF、着法列表或其他支持的格式
cause-archive = 这是 { $format } 压缩文件，请先解压
cause-other-format = 无法读取 { $format } 文件
cause-other-xml = XML 文件中只能读取 RenjuNet 的 RIF
cause-wthor-names = 这是 WTHOR 的名单，请打开旁边的 .wtb 文件
cause-not-as-named = 扩展名表示 { $format }，但内容不是这种格式

## Records

cause-in-game = 第 { $game } 局，{ $what }
cause-place = 第 { $line } 行第 { $column } 列
cause-byte = 第 { $byte } 字节
cause-cut-short = 棋谱不完整
cause-unclosed = 这个“[”没有闭合
cause-missing = 缺少“)”
cause-not-a-move = “{ $text }”不是着法
cause-not-a-move-here = “{ $text }”不是此棋盘上的着法
cause-off-this-board = { $text } 不在 { $size } 棋盘上
cause-board = 不支持 { $size } 棋盘
cause-game-kind = { $text } 不是围棋、黑白棋或五子棋
cause-rules = 无法识别规则“{ $text }”
cause-read-as = 按 { $text } 处理

## Moves and positions

cause-illegal-move = 第 { $number } 手{ $color }的 { $move } 不合规则
cause-black = 黑方
cause-white = 白方
cause-game-over = 对局已结束
cause-off-board = 该点在棋盘之外
cause-occupied = 该点已有棋子
cause-no-flips = 不能翻转任何棋子
cause-needless-pass = 有棋可下时不能跳过
cause-out-of-turn = 此时轮到对方
cause-foul = { $what }是黑方的禁手
cause-ko = 不能立即提回劫
cause-superko = 会造成全局同形
cause-suicide = 落子后没有气
cause-bad-position = 局面有误
cause-two-winners = 双方都已连成五子
cause-no-liberty = { $square } 的棋子没有气

## Formats

cause-cannot-hold = { $format }无法保存{ $what }
cause-cannot-be-written = { $format } 只能读取，不能写入
cause-move-list = 着法列表
cause-left-out = 已略去
cause-comments = 注释
cause-marks = 标记
cause-variations = 变化
cause-names = 棋手姓名
cause-result = 结果
cause-details = 日期、赛事等信息
cause-variant = 棋类、棋盘大小和规则
cause-set-up = 从摆放的局面开始的对局
cause-no-moves = 没有着法的对局

## Engines

cause-ended = 引擎已退出（{ $status }）
cause-closed = 引擎关闭了输出
cause-saying = { $what }，它的输出是：{ $text }
cause-silent = 引擎在 { $ms } 毫秒内没有应答 { $request }
cause-refused = 引擎拒绝了 { $request }
cause-unreadable = 无法理解引擎的应答
