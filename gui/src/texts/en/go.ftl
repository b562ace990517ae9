## Go

rules-chinese = Chinese
rules-japanese = Japanese
rules-tromp-taylor = Tromp-Taylor
rules-aga = AGA
rules-new-zealand = New Zealand
rules-chinese-help = Stones and territory count. No position may come twice.
rules-japanese-help = Territory and prisoners count. Seki has no points.
rules-aga-help = Stones and territory count. No position may come twice with the same side to move.
rules-new-zealand-help = Stones and territory count, and suicide is allowed. No position may come twice with the same side to move.
rules-tromp-taylor-help = Stones and territory count. Suicide is allowed, and dead stones must be captured.
style-classic-go-help = The textbook player: tree search with random playouts.
style-greedy-go-help = Captures what it can, or else saves its own stones.
komi = Komi
handicap = Handicap
handicap-none = None
handicap-stones = { $count } stones
handicap-placing = Placed
handicap-fixed = On the star points
handicap-spread = Evenly
handicap-free = Freely
place-handicap = Handicap stones to place: { $count }
handicap-help = Black puts the handicap stones anywhere. Click a stone to take it back.
usual-points = Use the usual points
pass-button = Pass
go-pass = pass
chose-to-pass = { $color } passes
prisoners = Prisoners { $count }
square-ko = { $square }, ko
square-dead-black = { $square }, dead black
square-dead-white = { $square }, dead white
refused-ko = { $square } is a ko: play elsewhere first
refused-superko = { $square } would repeat an earlier position
refused-suicide = { $square } would have no liberty
refused = { $square } may not be played
estimate = Estimate
estimating = Estimating the territory
estimated = Estimate: { $lead }
lead = { $color } leads by { $points }
lead-even = The sides are even
finding-dead = Finding the dead stones
counting = Counting
count-territory = Territory
count-stones = Stones
count-prisoners = Prisoners
count-total = Total
count-help = Click a group to mark it dead or alive.
count-all-alive = Every stone counts as alive. Resume play to capture dead ones.
accept = Accept
resume-play = Resume play

## Resigning and networks

never-resign = The computer never resigns
go-network = Go network
go-network-help = Play, analysis, the estimate, counting and review all use it. A larger network is stronger and slower.
network-builtin = Built in
network-none = None (playouts)
network-credit = KataGo's networks are by { $credit }. Their licences are at { $url }
network-published = { $name } · { $size } MB · { $licence }
fetch-network = Fetch { $name }
network-not-fetched = That did not succeed ({ $cause }).
network-file = A file
network-file-hint = The path of a KataGo network

## Ranks

kyu = { $number } kyu
dan = { $number } dan
about-rank = about { $rank }
ranks-help = Ranks are approximate: they come from games between engines on 19×19.
your-rank = Your rank
rank-unknown = Not known
fair-terms = Suggested
fair-handicap = Play { $color }: { $count } stones, komi { $komi }
fair-komi = Play { $color }: no stones, komi { $komi }
