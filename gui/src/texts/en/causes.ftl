## Why a file could not be read or written

cause-other-game = { $cause }. If the game is not Reversi, pass --game gomoku or --game go
cause-cannot-read = cannot read { $path }
cause-cannot-write = cannot write { $path }
cause-read-only = it is read-only
cause-too-large = it is larger than the limit of { $size } MiB
cause-not-text = it is not a text file or a WTHOR base
cause-not-encoded = it is not { $encoding } text
cause-newer = its version is { $theirs }, and this Heibai reads { $ours }
cause-no-game = no game found
cause-formats = expected SGF, a move list or another format that Heibai reads
cause-archive = it is packed as { $format }: unpack it first
cause-other-format = Heibai does not read { $format } files
cause-other-xml = Heibai reads no XML but RenjuNet's RIF
cause-wthor-names = it is a list of WTHOR's names: open the .wtb file beside it
cause-not-as-named = its name says { $format }, but its content is not in that format

## Records

cause-in-game = game { $game }, { $what }
cause-place = line { $line }, column { $column }
cause-byte = byte { $byte }
cause-cut-short = the game is cut short
cause-unclosed = this '[' is never closed
cause-missing = expected ')'
cause-not-a-move = '{ $text }' is not a move
cause-not-a-move-here = '{ $text }' is not a move on this board
cause-off-this-board = { $text } is not on the { $size } board
cause-board = a { $size } board is not supported
cause-game-kind = { $text } is not Go (1), Reversi (2) or Gomoku (4)
cause-rules = the rules '{ $text }' are unknown
cause-read-as = read as { $text }

## Moves and positions

cause-illegal-move = illegal move { $move } for { $color } (move { $number })
cause-black = black
cause-white = white
cause-game-over = the game is over
cause-off-board = it is off the board
cause-occupied = the square is taken
cause-no-flips = it flips nothing
cause-needless-pass = a side that can move may not pass
cause-out-of-turn = it is the other side's turn
cause-foul = Black may not make { $what }
cause-ko = the ko may not be taken back at once
cause-superko = it would repeat an earlier position
cause-suicide = the stone would have no liberty
cause-bad-position = bad position
cause-two-winners = both sides have five in a row
cause-no-liberty = the stone on { $square } has no liberty

## Formats

cause-cannot-hold = { $format } cannot hold { $what }
cause-cannot-be-written = { $format } can be read, but not written
cause-move-list = a move list
cause-left-out = left out
cause-comments = comments
cause-marks = marks
cause-variations = variations
cause-names = the players' names
cause-result = the result
cause-details = details such as the event
cause-variant = the game's name, board size and rules
cause-set-up = a game that starts from a set-up position
cause-no-moves = a game with no moves

## Engines

cause-ended = the engine ended ({ $status })
cause-closed = the engine closed its output
cause-saying = { $what }, saying: { $text }
cause-silent = the engine did not answer `{ $request }` within { $ms } ms
cause-refused = the engine refused `{ $request }`
cause-unreadable = the engine's answer is unreadable
