; Fills an array with random numbers, and sorts it by insertion.

const SIZE, 500
dd values, 0(SIZE)

again:  mov esi, 0
fill:   rand values[esi]
        inc esi
        cmp esi, SIZE
        jl fill

        mov esi, 1
take:   mov eax, values[esi]
        mov edi, esi
shift:  cmp values[edi-1], eax
        jle place
        mov values[edi], values[edi-1]
        dec edi
        cmp edi, 0
        jg shift
place:  mov values[edi], eax
        inc esi
        cmp esi, SIZE
        jl take
        jmp again
