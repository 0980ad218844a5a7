; Ambles toward the middle, and fires at where it last saw something: friend or enemy, with no lead.

include "std.asm"

const PACE, 12
dd bearing, 0
dd width, 0
dd range, 0

look:
        call amble
        mov edi, 6
.sweep:
        mov width, rScanMaxWidth
        scan range, bearing, width
        cmp range, 0
        jg narrow
        add bearing, width
        mod bearing, 360
        dec edi
        cmp edi, 0
        jg .sweep
        jmp look

; Keeps the half of the sector that holds the target, five times over.
narrow:
        mov edi, 5
.halve:
        div width, 2
        mov esi, width
        div esi, 2
        add bearing, esi
        scan eax, bearing, width
        cmp eax, 0
        jg .seen
        sub bearing, width
        mov eax, range
.seen:
        mov range, eax
        dec edi
        cmp edi, 0
        jg .halve

        round bearing
        cmp range, rMissileMaxRange
        jg .rest
        max range, rMissileMinRange
        fire bearing, range
.rest:
        call amble
        mov edi, 10
.tick:
        wait
        dec edi
        cmp edi, 0
        jg .tick
        cmp bReload, 250
        jg .rest
        jmp look

amble:
        mov eax, rArenaMaxX
        div eax, 2
        mov ebx, eax
        call std_aim
        cmp ebx, 150
        jg .go
        mov eax, bWantedDirection
.go:
        round eax
        mov ebx, PACE
        jmp std_steer
