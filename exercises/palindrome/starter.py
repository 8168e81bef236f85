def is_palindrome(word):
    # TODO 1: Return whether word reads the same from both ends, by recursion.
    #         Recursion से बताओ कि `word` दोनों ओर से एक जैसा है या नहीं।
    pass


print(is_palindrome("malayalam"), is_palindrome("tamil"))
