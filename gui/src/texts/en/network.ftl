## Hosting and joining

network = Network
host-menu = Host a game…
join-menu = Join a game…
leave = Leave
resign-and-leave = Resign and leave
host-title = Host a game
join-title = Join a game
host = Host
join = Join
listen-on = Listen on
listen-help = 0.0.0.0 is every IPv4 address of this machine, and [::] adds IPv6.
invitation = Invitation
address = Address
code = Code
join-help = Paste the invitation that your friend sent, or type the address.
join-found = Joins { $address } with the code { $code }.
no-address = An address looks like 192.168.1.5:7361, [fd00::5]:7361 or example.org:7361.
bad-port = The port must be a number up to 65535.
no-code = The code is needed too.
bad-code = That is too long for a code, or has characters that cannot be typed.
send-invitation = Send this invitation to your friend.
copy-invitation = Copy the invitation
copy-other = Copy it with { $address }
no-network = The network game could not be started ({ $cause }).

## The link

waiting-for-friend = Waiting for your friend
connecting = Connecting
not-connected = Not connected
link-lost = The link is lost
connected = Connected, with encryption
awaiting-return = Waiting for your friend to come back.
calling = Trying { $address } until it answers.
link-port-in-use = Port { $port } is in use by another program. Close that, or host on another port.
link-cannot-listen = Heibai cannot listen on { $address } ({ $cause }).
link-unknown-name = No machine was found by the name in { $address }.
link-refused = The connection was refused: nobody is hosting there.
link-unreachable = The host cannot be reached ({ $cause }).
link-silent = No answer comes from the other side.
link-closed = The other side closed the connection.
link-not-heibai = The program that answers there is not Heibai.
link-version = The other Heibai speaks network version { $theirs }, and this one version { $ours }. Update the older one.
link-wrong-code = The code is wrong. Ask your friend for the invitation, and join again.
link-code-tried = Someone tried to join with a wrong code.
link-other-guest = Another guest is already playing there.
link-oversized = The other side sent a message over the limit of 64 KiB.
link-misbehaved = The link was dropped, and the game is as it was ({ $cause }).
link-rejected = The other side did not accept a move from here.
link-records-differ = The two records of this game differ, so it cannot go on. Leave, and begin again.
link-left = Your friend has left.
session-not-saved = The game cannot be saved ({ $cause }). Your moves are sent as soon as it can be.
session-full = This game can hold no more moves or chat. Leave, and begin again.

## The game

friend = Your friend
friends-turn = Your friend's turn
friend-wins = Your friend wins
by-agreement = By agreement
offer-draw = Offer a draw
rematch = Rematch
accept-offer = Agree
decline-offer = Decline
undo-offered = Your friend asks to undo
undo-question = Let them take back their last move?
undo-asked = You have asked to undo
undo-declined = Your friend declined the undo
draw-offered = Your friend offers a draw
draw-question = End the game as a draw?
draw-asked = You have offered a draw
draw-declined = Your friend declined the draw
rematch-offered = Your friend offers a rematch
rematch-question = Play again, with colours swapped?
rematch-asked = You have offered a rematch
rematch-declined = Your friend declined a rematch
count-awaited = Waiting for your friend to accept
count-accepted = Your friend has accepted this count
chat-hint = Say something
you-said = You: { $line }
friend-said = Friend: { $line }

## The terms

terms-offered = Your friend offers these terms
accept-terms = Accept and play
no-clock = No clock
you-play = You play { $color }
