; Every second or so: a new heading, a new speed and a shot, all at random.

again:
        rand eax
        mul eax, 360
        floor eax
        drive eax

        rand eax
        mul eax, rBotMaxSpeed
        floor eax
        max eax, rBotMinSpeed
        speed eax

        rand eax
        mul eax, 360
        floor eax
        rand ebx
        mul ebx, rMissileMaxRange
        floor ebx
        max ebx, rMissileMinRange
        fire eax, ebx

        rand ecx
        mul ecx, 2000
        add ecx, bTime
.rest:
        wait
        cmp bTime, ecx
        jl .rest
        jmp again
