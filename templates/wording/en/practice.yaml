# Shown by the page's template and in the terminal.
title: "{{ title }}: practice"
loading: This page needs JavaScript, and a browser from 2023 or later. If you see it in a preview, save the file and open it in your browser.
views: Views
drill: Practise
summary: Progress
exam: Mock exam
topic: Exercise
your_answer: Your answer
pick: Pick an option first.
hint: Show a step
give_up: Show the answer
solution: Worked solution
whole_solution: Show the solution
another: Another like this
next: Next problem
judge: Did your answer say this?
judge_yes: Yes, it did
judge_no: Not quite
right_first_time: Right first time
standing: Standing
mastery_rule: You master an exercise by getting its problems right in a row, first time and with no steps shown.
slips: Your slips
no_slips: None so far.
reset: Reset my progress
reset_question: Forget everything that you have done here?
reset_yes: Yes, reset
reset_no: Keep it
exam_rules: You get no feedback until you hand in or the time runs out. Working on correctly from an earlier error still earns credit.
exam_count: Problems
exam_minutes: Minutes
exam_start: Start the clock
hand_in: Hand in
hand_in_yes: Hand in anyway
hand_in_no: Keep working
exam_again: Another mock exam
calculator:
  title: Calculator
  expression: Expression
  clear: Clear
  back: Delete
  use: Use as my answer

# Shown by the page's script, and in the terminal.
live:
  check: Check
  compare: Compare with the model answer
  answer: Answer
  model_answer: Model answer
  verdict:
    correct: Correct
    imprecise: Nearly
    mistake: "A slip: {{ names }}"
    wrong: Not right
    unreadable: Not marked
    pending: For you to judge
    blank: Not answered
  aim: "Watch out for your last slip: {{ name }}"
  streak: "{{ n }} of {{ goal }} in a row"
  mastered: Mastered
  not_started: Not started
  mastery: "Exercises mastered: {{ n }} of {{ total }}."
  tally: "{{ n }} of {{ total }}"
  slip_once: once
  slip_recurs: "{{ n }} times"
  kept: Your progress is kept in this browser, and is sent nowhere.
  not_kept: This browser does not let the page keep your progress, so it lasts until you close or reload it.
  problem: Problem {{ n }}
  unanswered: "Not answered yet: {{ n }} of {{ total }}."
  scrolls: Scroll sideways to see it all.
  time_left: "{{ time }} left"
  last_minute: Less than a minute is left.
  time_up: Time is up.
  score: You scored {{ n }} out of {{ total }}.
  to_judge: Judge your written answers below to complete the score.
  no_result: That cannot be worked out.
  previous: Previous problem
  last_step: Show the last step
  position: Problem {{ n }} of {{ total }}
  problem_list: Problems
  status:
    blank: not answered
    partial: partly answered
    answered: answered
    correct: correct
    wrong: not all correct
    pending: for you to judge
  calculator:
    use_for: Use for problem {{ name }}
    no_target: Tap an answer box first
    unclosed: A closing bracket “)” is missing.
    unopened: An opening bracket “(” is missing.
    unknown_name: “{{ name }}” is unknown. Use log2, ln, log10, sqrt or e.
    missing_operand: A number is missing after a sign or a bracket.
    zero_divisor: You cannot divide by 0.
    log_domain: A logarithm needs a number above 0.

# A part's first hint, by kind and then by the part's ref or quantity. It recalls the method only.
reminders:
  gain-steps:
    entropy: Use only this node's counts. Divide each by the node's total, and put those proportions into the formula.
    sizes: Ignore the classes. Take each branch's share of all the cases, and find the entropy of those shares.
    weighted: Multiply each child's value by its share of all the cases, then add the results.
    gain: You need only your earlier answers. Start from how far the children's weighted mean lies below the parent's value.
  find-error:
    error: Work through the problem yourself, and find the first line where the working shown differs from yours.
  root:
    gain: Count the classes in each branch of this attribute. Compare the branches' mean, weighted by size, with the value for the whole table.
    root: Work out the same score for each attribute, and take the one with the highest.
  threshold:
    gain: Count the classes on each side of the best threshold. Compare the two sides' mean, weighted by size, with the value for the whole table.
  grow-tree:
    node: Keep only the rows that reach this node, and count their classes. Decide whether the node must be a leaf; if not, score each split on these rows alone.
  trace:
    leaf: Start at the root. At each node, read the row's value and follow the branch that it satisfies.
    class: Follow the row down to its leaf, and read what that leaf predicts.
  regression-split:
    rss: In each leaf, find the mean response and add up the squared distances from it. Then add the leaves' totals.
    prediction: Find the leaf that the observation falls in. A leaf predicts the mean response of its training rows.
  partition:
    partition: Start with the root's test, whose line runs right across the square. Each later test cuts only the part that its branch leads to.
    tree: Look for a line that runs right across the square, since the root's test must draw one. Then do the same on each side of it.
    leaf: Pick a point inside the shaded region, and send it down the tree.
  pruning:
    alpha: For each internal node, divide the rise in cost from collapsing it by the number of leaves that this saves. Pruning starts at the smallest result.
    score: A subtree's score is the total cost of its leaves, plus $\alpha$ for each leaf.

terminal:
  commands: "Type an answer, or: hint (a step), show (the answer), skip, calc 1/ln(2), progress, quit."
  exam_commands: "Type an answer, or: skip (come back later), calc 1/ln(2), quit (hand in)."
  exam_start: "Mock exam. Problems: {{ n }}. Minutes: {{ minutes }}. Feedback comes at the end."
  after: Press Enter for the next problem, or type another, solution, progress or quit.
  judge: Did your answer say this? (y/n)
  nothing_yet: You have not answered anything yet.
  marks: Marks for problem {{ n }}
  no_steps: There is no further step for this part. Type show to see its answer.
  too_late: Time is up, so that answer does not count.
  you_answered: "You answered: {{ typed }}"
  pick_letter: Type the letter of your answer.
  retry: Try again, or type hint or show.
  calc_usage: "Type a calculation after calc, as in: calc 1 - (3/8)^2 - ln(2)"
  skipped: Back to what you skipped. Type skip again to leave it blank.
  not_reached: "Problems not reached: {{ n }}."
