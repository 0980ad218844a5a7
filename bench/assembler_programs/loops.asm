; Counts the points of a grid that lie in a circle.

dd inside, 0

again:  mov inside, 0
        mov esi, -100
row:    mov edi, -100
point:  mov eax, esi
        sqr eax
        mov ebx, edi
        sqr ebx
        add eax, ebx
        cmp eax, 10000
        jg outside
        inc inside
outside:
        inc edi
        cmp edi, 100
        jle point
        inc esi
        cmp esi, 100
        jle row
        jmp again
