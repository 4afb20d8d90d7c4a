# What the lab says of each preset. No text quotes a step or a limit, so each is true in a course that steps by 2μ.

three-filters:
  about: Three filters each learn the two weights of an unknown system, by stepping down a bowl of error.
