; A bot to build on. It drives toward the middle, sweeps the scanner round, and fires at what it finds.
; Ideas: lead the target with std_lead, weave, tell your team-mates from enemies by radio.
; `botyard rules assembler` has the rules and the language.

include "std.asm"

dd cruise, 15                   ; m/s. A variable is also a param: try bot.asm@cruise=30
dd bearing, 0
dd width, 0
dd range, 0

search:
        mov eax, rArenaMaxX
        div eax, 2
        mov ebx, eax
        call std_heading        ; eax = the heading to the middle
        mov ebx, cruise
        call std_steer          ; drive there, around walls and holes

        mov width, rScanMaxWidth
        scan range, bearing, width
        cmp range, 0
        jg narrow
        add bearing, width
        jmp search

; Keep the half of the sector that holds the target, until it is under a degree wide.
narrow:
        div width, 2
        mov eax, width
        div eax, 2
        add bearing, eax
        scan eax, bearing, width
        cmp eax, 0
        jg .next
        sub bearing, width
.next:
        cmp width, 1
        jg narrow

        cmp range, rMissileMaxRange
        jg search
        max range, rMissileMinRange
        fire bearing, range     ; does nothing while the gun reloads
        jmp search
