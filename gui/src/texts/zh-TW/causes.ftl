## Why a file could not be read or written

cause-other-game = { $cause }。如果不是黑白棋，請先切換棋類，或使用 --game
cause-cannot-read = 無法讀取 { $path }
cause-cannot-write = 無法寫入 { $path }
cause-read-only = 檔案是唯讀的
cause-too-large = 檔案超過了 { $size } MiB 的上限
cause-not-text = 這不是棋譜檔案
cause-not-encoded = 這不是 { $encoding } 文字
cause-newer = 檔案是第 { $theirs } 版，本程式只能讀取第 { $ours } 版
cause-no-game = 沒有找到棋譜
cause-formats = 應為 SGF、著法列表或其他支援的格式
cause-archive = 這是 { $format } 壓縮檔，請先解壓縮
cause-other-format = 無法讀取 { $format } 檔案
cause-other-xml = XML 檔案中只能讀取 RenjuNet 的 RIF
cause-wthor-names = 這是 WTHOR 的名單，請開啟旁邊的 .wtb 檔案
cause-not-as-named = 副檔名表示 { $format }，但內容不是這種格式

## Records

cause-in-game = 第 { $game } 局，{ $what }
cause-place = 第 { $line } 行第 { $column } 個字元
cause-byte = 第 { $byte } 位元組
cause-cut-short = 棋譜不完整
cause-unclosed = 這個「[」沒有閉合
cause-missing = 缺少「)」
cause-not-a-move = 「{ $text }」不是著法
cause-not-a-move-here = 「{ $text }」不是此棋盤上的著法
cause-off-this-board = { $text } 不在 { $size } 棋盤上
cause-board = 不支援 { $size } 棋盤
cause-game-kind = { $text } 不是圍棋、黑白棋或五子棋
cause-rules = 無法識別規則「{ $text }」
cause-read-as = 依 { $text } 處理

## Moves and positions

cause-illegal-move = 第 { $number } 手{ $color }的 { $move } 不合規則
cause-black = 黑方
cause-white = 白方
cause-game-over = 對局已結束
cause-off-board = 該點在棋盤之外
cause-occupied = 該點已有棋子
cause-no-flips = 不能翻轉任何棋子
cause-needless-pass = 有棋可下時不能跳過
cause-out-of-turn = 此時輪到對方
cause-foul = { $what }是黑方的禁手
cause-ko = 不能立即提回劫
cause-superko = 會造成全局同形
cause-suicide = 落子後沒有氣
cause-bad-position = 局面有誤
cause-two-winners = 雙方都已連成五子
cause-no-liberty = { $square } 的棋子沒有氣

## Formats

cause-cannot-hold = { $format }無法儲存{ $what }
cause-cannot-be-written = { $format } 只能讀取，不能寫入
cause-move-list = 著法列表
cause-left-out = 已略去
cause-comments = 註解
cause-marks = 標記
cause-variations = 變化
cause-names = 棋手姓名
cause-result = 結果
cause-details = 日期、賽事等資訊
cause-variant = 棋類、棋盤大小和規則
cause-set-up = 從擺放的局面開始的對局
cause-no-moves = 沒有著法的對局

## Engines

cause-ended = 引擎已結束（{ $status }）
cause-closed = 引擎關閉了輸出
cause-saying = { $what }，它的輸出是：{ $text }
cause-silent = 引擎在 { $ms } 毫秒內沒有回應 { $request }
cause-refused = 引擎拒絕了 { $request }
cause-unreadable = 無法理解引擎的回應
