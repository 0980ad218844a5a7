; Fibonacci numbers by recursion.

again:  mov eax, 20
        call fib
        jmp again

fib:    cmp eax, 2
        jl .done
        dec eax
        push eax
        call fib
        xchg eax, [esp]
        dec eax
        call fib
        pop ebx
        add eax, ebx
.done:  ret
