# Your changes to the marking. Take the # off the lines you need, then run `quizgen grade` again.
# Name an exercise by its id, a problem or part in every version (3, 3b), or in one (A3, A3b).

# drop: [4]                # counts for nobody

# points:                  # for each part
#   2: 3

# tolerance:               # how far from the key is still correct
#   1: 0.001

# accept:                  # other answers that earn full marks
#   A1: [0.125]

# marks:                   # in points, for open answers or in place of quizgen's mark
#   Student's name or id:
#     1: 0.5
#     5: {score: 1, comment: Clearly put.}

# answers:                 # an answer typed again, and marked as usual
#   Student's name or id:
#     3: 0.25

# unreadable: wrong        # every unreadable answer scores 0

# confirm: [Student's name or id]     # you have checked their doubtful row, and it stands

# version:                 # the version that a student really sat
#   Student's name or id: A

# reassign:                # these answers belong to another student
#   Misspelt name: Student's name or id

# remove: [Test row]       # discard these students' answers
