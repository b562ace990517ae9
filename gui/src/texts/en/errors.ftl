## Errors

engine-restarted = { $fault } It was restarted, and the game is kept.
engine-stopped = { $fault } The game is kept. Try again, or choose another engine under Mode.
fault-cannot-start = { $name } did not start ({ $detail }).
fault-died = { $name } stopped unexpectedly.
fault-hung = { $name } did not answer in time.
fault-illegal-move = { $name } played an illegal move ({ $detail }).
fault-protocol = { $name } gave no usable answer ({ $detail }).
settings-set-aside = The settings could not be read ({ $cause }), so the defaults are in use. The file is kept as { $path }.
settings-unreadable = The settings could not be read ({ $cause }). The file is left alone, and changes will not be saved.
settings-not-saved = The settings could not be saved ({ $cause }).
no-chinese-font = No Chinese font is installed, so Heibai stays in English. Install one, such as Noto Sans CJK, and start Heibai again.

## Errors with files

games-set-aside = The last games could not be read ({ $cause }). The file is kept as { $path }.
games-unreadable = The last games could not be read ({ $cause }). The file is left alone.
games-not-saved = The game is not being autosaved ({ $cause }). Heibai tries again at each move.
practice-set-aside = The practice problems could not be read ({ $cause }). The file is kept as { $path }.
practice-unreadable = The practice problems could not be read ({ $cause }). The file is left alone, and new ones will not be saved.
practice-not-saved = The practice problems could not be saved ({ $cause }).
not-opened = That could not be opened ({ $cause }). The game on the board is untouched.
record-warnings = The game was opened, but its record has faults ({ $cause }).
guessed-encoding = The file does not state its encoding, so { $encoding } was guessed. If names look wrong, open it with `heibai FILE --encoding NAME`.
not-written = Nothing was saved ({ $cause }). Any old file is as it was.
left-out = The game was saved, but this format cannot hold all of it ({ $cause }).

## Quitting

unsaved-title = Quit without saving?
unsaved-help = Autosave is failing, so the latest moves will be lost. You can first save the game on the board somewhere else.
quit-anyway = Quit

## What the system refuses

cause-link = { $first }: { $rest }
cause-list = { $first }; { $rest }
system-not-found = there is no such file or folder
system-no-permission = permission is denied
system-disk-full = the disk is full
system-read-only = the disk is read-only
system-is-folder = it is a folder
system-not-folder = a part of the path is not a folder
system-refused = the connection was refused
system-no-route = no route leads there
system-not-our-address = this machine has no such address
system-timed-out = no answer came in time

## Records that were cut short or refused

stopped-short = The game is open up to a move that could not be read or played ({ $cause }).
rules-refused = Nothing was changed, since the game's moves break those rules ({ $cause }).
