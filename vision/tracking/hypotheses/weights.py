"""What each act costs a hypothesis: minus the natural logarithm of its chance, so 2.3 is 1 in 10.

`python -m support.fitting.tracker` fits these figures and writes them here.
"""

# The opening
HOLDER = 2.67  # a player has kept their draw pile in their hand from the start
SPARE_PILE = 5.35  # a face-down pile is nobody's
LONE_FACE = 0.62  # a card at the table's edge was dealt to the centre
UNDER_WAY = 3.5  # Totit: 18 cards lie there by chance, with stacks round them

# The rules, which are only a mild prior, or no foul could ever be seen
FOUL = 3.77
OUT_OF_TURN = 4.74
DOES_NOT_FIT = 2.92
NEW_PILE_FOUL = 1.02  # more, to begin a centre pile with a wrong card
TURNED_EARLY = 3.73
PENALTY_WITHOUT_FOUL = 4.0
AFTER_THE_END = 2.67

# Which card it is
WILDCARD = 1.69  # more for a card left unread, which fits anywhere and so excuses any foul
CHANGED_READING = 1.78  # more, for a card that is now read as quite another
SHUFFLED = 3.06  # a pile that was turned over is not in the order remembered
NOT_REMEMBERED = 2.48  # more, for a card that was not in that pile at all
LIES_FACE_UP = 5.27  # more, for a card that is believed to lie in a face-up pile
IN_OTHER_DRAW_PILE = 1.72  # more, for one that is believed to be somebody else's

# A pile that looks different
NUDGED = 1.89  # a top card has shifted, and no more
BROUGHT_BACK = 6.09  # more, if that same card was seen being carried to the pile
EXACTLY_ON_TOP = 0.63  # a card has landed just where the last one lay
REPEATED = 0.06  # the share of a view's cost that is paid again when it looks the same again
OUT_OF_ORDER = 1.29  # two moves came into sight in the opposite order to that of play

# A top card that has gone
LIFTED = 0.98  # it has yet to land
UNCOVERS_UNKNOWN = 3.12  # more, if nothing is known of the card beneath, so that any would do
UNCOVERS_BROUGHT = 3.52  # more, if the card that then shows was seen being carried there
STILL_LIFTED = 1.25  # another card is played meanwhile
LONG_LIFTED = 1.45  # more for each change that is seen, once it has been gone for long
PUT_BACK = 4.32
TAKEN_BACK = 1.37  # while there is a foul to put right
TAKEN_BACK_FOR_NOTHING = 6.34
LEFT_UNCORRECTED = 2.02  # a wrong card is paid for, and then played on instead of being taken back
GIVEN = 2.13  # it never lands, and its owner owes a penalty
VANISHED = 5.01  # it never lands

# Whole piles
NEW_PLACE = 1.0  # a pile is begun somewhere else than where it was
SLID = 3.12
PICKED_UP = 2.33  # it has left the table, for now or for good
UNFINISHED = 3.98  # more, for a centre pile that could still take a card
STILL_PICKED_UP = 3.51  # a card is played while a discard pile is off the table
PUT_DOWN = 0.67  # it is back
TURNED_BACK = 2.32  # it is turned face up again, in putting a foul right
JOKER = 2.92
FAR_FROM_OWNER = 1.12  # for each card width by which a player's pile is too far from them
TOO_CENTRAL = 2.97  # more, for each by which it is nearer to the middle of the table
NEAR_A_SEAT = 6.23  # for each by which a centre pile is too near a draw pile
FAR_OUT = 4.21  # for a centre pile, by the share of the way out to the seats that it is too far

# Out of sight
UNSEEN_PLAY = 1.91  # a known discard top went to its right place under a hand
UNSEEN_AT_LEISURE = 0.45  # a card was drawn and placed, with fingers seen at the draw pile
UNSEEN_CARD = 6.01  # the same with no such fingers
UNSEEN_IN_NO_TIME = 3.04  # the same, with no time for it
UNSEEN_UNNAMED = 0.25  # more, if nothing says which card it was
COVERED_UNSEEN = 0.5  # more, if the next card has covered it
TURN_UNSEEN = 3.08  # more, for a whole turn of which nothing can be told
FIRST_UNSEEN = 0.5  # more, if it was the first move of the game
TURNED_UNSEEN = 1.33
RAN_OUT = 0.74  # a draw pile that is in its owner's hand is used up
RAN_OUT_HIDDEN = 2.68  # the same for one that is hidden
RAN_OUT_EARLY = 0.92  # more, for each card beyond a few that it should have had left

# What a hypothesis leaves unexplained
STRAY_BACK = 1.73  # a card lies face down, and is no pile
OVERLOOKED = 6.75  # a pile seems to have gone, and is still in play
STRAY_FACE = 7.97  # a card that is hardly read lies face up, and has not been played
STRAY_SURE = 4.17  # more at most, the surer its reading
HANDLED = 1.77  # more, if it is read beyond doubt and a hand was seen to leave it on a pile
LEFT_BY_HAND = 1.66  # more, if a hand was seen to leave it there
GLIMPSE = 1.63  # in place of a stray face, if it was gone again at once
FLICKER = 2.67  # and if no hand brought it: an arm half hid the card that lies there
HOVERED_ONCE = 3.8  # a card seen once on its way to a pile did not land there
HOVERED = 6.13  # the same, if it was seen more often
PAUSED = 1.53  # a card that seemed to lie was only held still, and went on to another pile
HIDDEN_BENEATH = 2.75  # a card that is taken off a pile uncovers one that nobody saw land
UNNOTICED = 3.98  # a pile has changed while it seemed to stay in sight and the same
LOST_A_PILE = 14.15  # nothing explains what a pile shows, so the hypothesis picks up from there

# Whose draw pile gave a card, where no fingers were plainly seen to take one
EARLY_TOUCH = 0.62  # it was last touched while somebody else was still playing
STALE_TOUCH = 2.43  # or well before somebody else played
PAYING_TOUCH = 3.59  # or in giving or taking a penalty
STIRRED_ONLY = 1.93  # something passed over it
BURIED = 1.71  # it was out of sight for long enough
HELD_PILE = 1.69  # it has left the table
ALWAYS_HELD = 0.91  # it was never on the table
UNTOUCHED = 5.43
FAR_FROM_SOURCE = 0.5  # for each card width by which it first showed nearer to another draw pile

# Whose arm it was
ARM_ASTRAY = 1.37  # by the square of how far it points from its owner
WRONG_ARM = 3.77  # at most: a neighbour or a parent may place the card
HELPED = 0.26  # the same, by somebody who has done so before
NO_ARM = 1.44  # a card has come with no hand seen, to a place that was hardly hidden
UNPAID_VISIT = 0.69  # an opponent's hand goes to the offender's draw pile, and brings no card

# Totit
THIRD_COPY = 6.15
OFF_SIDE = 0.47  # by the square of how far an arm is from its owner's side of the table
WRONG_SIDE = 7.6  # at most
NEW_SEAT = 0.38
ELBOW_TO_ELBOW = 2.43  # more, if it is very near another
UNEVEN_SEAT = 4.19  # more at most, the further it is from an even spacing
UNSHOWN = 1.99  # more, for a capture whose card was never seen
ONE_GLIMPSE = 0.99  # more, for a card that was seen in a single look
CROWDED = 6.2  # a card is laid down on top of another, and left there
HEAP_LEFT = 4.51  # a capture's cards still lie in plain sight at the next move
GONE = 8.37  # a card has left the centre, and no move accounts for it yet
MOVED_ASIDE = 5.21  # a card of the centre has been put somewhere else in it
LAID_BESIDE = 1.0  # a capture's card was first laid beside the one that it took
SHOWN_STACK = 2.0  # a player's captures lie face up
MISSED_ITS_CARD = 2.5  # the played card lay nearer to a neighbour of the one that it took
BEYOND_CENTRE = 3.01  # for each card width by which a card is laid outside it

# That a foul in the likeliest hypothesis was none. These are odds, and they add up.
IN_ANY_CASE = 6.02
IF_INNOCENT_HYPOTHESES = 1.33  # times their share, against that of the hypotheses with the foul
IF_OTHER_FOUL = 0.57  # the same, for those in which the move breaks another rule
IF_ONCE_INNOCENT = 2.87  # times the greatest such share so far: a rival may only have drifted
IF_ONCE_UNSEEN = -0.23  # the same, for rivals with a move unseen, which only grow dearer
IF_PRUNED = 0.36  # times the share of the likeliest hypothesis that there was no room for
IF_MADE_UNSEEN = 2.45  # it was made in a gap
IF_OF_TURNS = 6.39  # it is of whose turn it is
IF_AFTER_A_LAPSE = 1.0  # something unexplained came just before it
IF_BEFORE_A_LAPSE = 1.0  # or just after it
IF_NEAR_UNSEEN_MOVE = 1.55  # the hypothesis has a move within seconds of it that nobody saw
IF_GLIMPSED = -0.98  # its card was never seen lying
IF_LONG_HIDDEN = 2.7  # a pile had been hidden for long enough to take another card
IF_TURN_LONG_HIDDEN = 0.78  # the same, for a foul of whose turn it is
IF_RESTS_ON_HIDDEN = 2.45  # a pile that it rests on has not been seen since long before
IF_TURN_UNKNOWN = 1.78  # it is of whose turn it is, and no move has shown that since a gap or lapse
IF_MAY_BE_OUT = 2.48  # the player who was passed over may have had no cards left
IF_POOR_FIT = 0.43  # the last moves fit the hypothesis poorly
IF_WRONG_PILE = 2.37  # a pile in sight does not show what the hypothesis has there
IF_PILE_AT_A_SEAT = 0.12  # a centre pile lies where a player would keep their own
IF_OTHER_READING = 0.39  # another likely reading of one of its cards would excuse it

# And the logarithms of factors on all those odds
WHEN_UNTIDY = 0.5  # for each unit by which the last moves have cost more than plain ones
WHEN_AFTER_FOULS = 0.32  # for each foul just before it that the table has not settled
WHEN_SEATS_UNPROVEN = 1.13  # somebody has yet to move
WHEN_PILE_HELD = 0.44  # somebody's draw pile is not on the table
WHEN_JOINED_LATE = 0.59  # the camera did not see the deal
WHEN_PUT_RIGHT = -1.13  # the table has taken it for a foul too
WHEN_DISCARDED = -0.78  # its card lies on its owner's pile, which shows who played it
