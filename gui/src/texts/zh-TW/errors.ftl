## Errors

engine-restarted = { $fault }引擎已重新啟動，對局不受影響。
engine-stopped = { $fault }對局已保留。請重試，或在「模式」中另選引擎。
fault-cannot-start = { $name } 無法啟動（{ $detail }）。
fault-died = { $name } 意外結束。
fault-hung = { $name } 未能及時回應。
fault-illegal-move = { $name } 下了不合規則的一手（{ $detail }）。
fault-protocol = { $name } 的回應無法使用（{ $detail }）。
settings-set-aside = 無法讀取設定（{ $cause }），現使用預設值。原檔案已保留為 { $path }。
settings-unreadable = 無法讀取設定（{ $cause }）。原檔案保持不變，變更不會儲存。
settings-not-saved = 無法儲存設定（{ $cause }）。
no-chinese-font = 未安裝中文字型，因此 Heibai 仍以英文顯示。請安裝 Noto Sans CJK 等字型後重新啟動。

## Errors with files

games-set-aside = 無法讀取上次的對局（{ $cause }）。原檔案已保留為 { $path }。
games-unreadable = 無法讀取上次的對局（{ $cause }）。原檔案保持不變。
games-not-saved = 對局無法自動儲存（{ $cause }）。Heibai 會在每一手後重試。
practice-set-aside = 無法讀取練習題（{ $cause }）。原檔案已保留為 { $path }。
practice-unreadable = 無法讀取練習題（{ $cause }）。原檔案保持不變，新題目不會儲存。
practice-not-saved = 無法儲存練習題（{ $cause }）。
not-opened = 無法開啟（{ $cause }）。目前的對局不受影響。
record-warnings = 棋譜已開啟，但部分內容有誤（{ $cause }）。
guessed-encoding = 檔案沒有註明編碼，已依推測的 { $encoding } 讀取。如果姓名顯示有誤，請用「heibai 檔案 --encoding 編碼」開啟。
not-written = 未能儲存（{ $cause }）。原有檔案保持不變。
left-out = 棋譜已儲存，但此格式無法容納全部內容（{ $cause }）。

## Quitting

unsaved-title = 不儲存就結束嗎？
unsaved-help = 自動儲存失敗，最近的著法將會遺失。可以先把目前的對局另存到別處。
quit-anyway = 結束

## What the system refuses

cause-link = { $first }：{ $rest }
cause-list = { $first }；{ $rest }
system-not-found = 沒有這個檔案或資料夾
system-no-permission = 沒有權限
system-disk-full = 磁碟已滿
system-read-only = 磁碟是唯讀的
system-is-folder = 這是一個資料夾
system-not-folder = 路徑中有一段不是資料夾
system-refused = 連線遭拒
system-no-route = 網路無法連通
system-not-our-address = 本機沒有這個位址
system-timed-out = 等候逾時

## Records that were cut short or refused

stopped-short = 對局只開啟到一手無法讀取或不合規則的著法之前（{ $cause }）。
rules-refused = 本局的著法不符合該規則，因此未作變更（{ $cause }）。
