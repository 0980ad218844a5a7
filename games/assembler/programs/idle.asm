        halt
