"""What a pupil is told of each kind of edit: where to look and at what, but never the edit."""

from grader.text import Text, say


def advice(line: int) -> dict[str, Text]:
    """The sentence for each kind of edit, were it on this line."""
    return {
        "comparison": say("Look at the comparison on line {line}.", line=line),
        "condition": say("Look at the condition on line {line}. When is it true?", line=line),
        "case-in-condition": say("The condition on line {line} forgets one case.", line=line),
        "operator": say("Look at the operators on line {line}.", line=line),
        "formula": say("Look at the calculation on line {line}.", line=line),
        "brackets": say("Look at the brackets on line {line}.", line=line),
        "off-by-one": say(
            "Work out the numbers on line {line} by hand, for a small example.", line=line
        ),
        "order": say("Look at the order of things on line {line}.", line=line),
        "value": say("Look at the values used on line {line}.", line=line),
        "text": say("Look at the text on line {line}, letter by letter.", line=line),
        "index": say("Look at the indexes on line {line}.", line=line),
        "type": say("Look at the type of each value on line {line}.", line=line),
        "copy": say("On line {line}, is that a new list or the same one?", line=line),
        "variable": say("Check that line {line} uses the variables you meant.", line=line),
        "item-or-index": say(
            "On line {line}, think about which is an item and which is its index.", line=line
        ),
        "range": say("Look at what the loop on line {line} goes through.", line=line),
        "call": say(
            "Look at the function or method that line {line} uses. What does it do, and what "
            "does it give back?",
            line=line,
        ),
        "return": say("Look at what line {line} does with its result.", line=line),
        "assignment": say("Look at what line {line} stores, and where.", line=line),
        "jump": say("Think about where the program should go after line {line}.", line=line),
        "early-exit": say("Line {line} may be stopping the work too soon.", line=line),
        "extra-line": say("Look at what line {line} changes. Does that help?", line=line),
        "extra-case": say(
            "Look at the case that starts on line {line}. When does it run?", line=line
        ),
        "outside-loop": say("Line {line} belongs outside the loop.", line=line),
        "inside-loop": say("Line {line} belongs inside the loop.", line=line),
        "indentation": say(
            "Look at the indentation of line {line}. Which block does it belong to?", line=line
        ),
        "line-order": say(
            "Line {line} runs at the wrong moment. Look at the order of the lines.", line=line
        ),
        "case-after-loop": say(
            "A case is missing after the loop that starts on line {line}.", line=line
        ),
        "case-at-start": say("One case needs its own answer, before line {line}.", line=line),
        "case-before": say("A case is missing before line {line}.", line=line),
        "missing-return": say(
            "Follow the program on from line {line}. What does the function give back?", line=line
        ),
        "step-in-loop": say("A step is missing inside the loop, near line {line}.", line=line),
        "missing-step": say(
            "A step is missing after the code that starts on line {line}.", line=line
        ),
        "step-before": say("A step is missing before line {line}.", line=line),
        "starting-value": say(
            "Something needs a starting value before the loop on line {line}.", line=line
        ),
        "unconditional": say("Should line {line} run every time?", line=line),
        "keyword": say("Look at the first word of line {line}. Is it the one you need?", line=line),
        "signature": say(
            "Compare line {line} with the function that the task asks for.", line=line
        ),
        "import": say("Line {line} uses a name that Python does not know yet.", line=line),
        "line": say("Look again at line {line}.", line=line),
        "approach": say("Line {line} needs a different idea. Read the task again.", line=line),
    }
