;; A bot that plays by numbers, through a network of dense layers. network.rs fills in the names in angle brackets.
;;
;; Memory: 0 an I/O vector and its count; 0x1000 input; 0x2000 the reply; 0x3000 the features; 0x4000 and 0x6000 the
;; values of a layer and of the next; 0x8000 weights and texts.
(module
  (import "wasi_snapshot_preview1" "fd_read" (func $fd_read (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_write" (func $fd_write (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
  (memory (export "memory") <PAGES>)
  (data <DATA>)

  (global $linear i32 (i32.const 0))
  (global $relu i32 (i32.const 1))
  (global $tanh i32 (i32.const 2))

  (global $unread (mut i32) (i32.const 0))
  (global $input_end (mut i32) (i32.const 0))
  (global $byte (mut i32) (i32.const 0))
  (global $reply_end (mut i32) (i32.const 0x2000))
  ;; The latest layer's values, and the next of the outputs to say.
  (global $values (mut i32) (i32.const 0))
  (global $unsaid (mut i32) (i32.const 0))

  (func (export "_start") (local $step i32) (local $turns i32)
    (call $skip_line)
    <READY>
    (call $send)
    (loop $turn
      (call $find (i64.const 0x2273746570223a)) ;; "step":
      (local.set $step (i32.trunc_sat_f64_u (call $number)))
      (call $find (i64.const 0x226f6273223a5b)) ;; "obs":[
      <STEP>
      (call $say_whole (local.get $step))
      (if (i32.ne (call $features) (i32.const <FEATURES>))
        (then <WRONG_GAME>)
        (else
          (if (i32.eqz (i32.rem_u (local.get $turns) (i32.const <FRAME_SKIP>)))
            (then
              (global.set $values (i32.const 0x3000))
              <THINK>))
          (global.set $unsaid (global.get $values))
          <ACTION>
          <SAY_ACTION>
          ;; The last comma becomes the closing bracket.
          (global.set $reply_end (i32.sub (global.get $reply_end) (i32.const 1)))
          (call $say (i32.const 0x5d))
          (call $say (i32.const 0x7d))))
      (call $skip_line)
      (call $send)
      (local.set $turns (i32.add (local.get $turns) (i32.const 1)))
      (br $turn)))

  ;; Thinking

  (func $layer (param $weight i32) (param $inputs i32) (param $outputs i32) (param $activation i32)
    (local $next i32) (local $output i32) (local $input i32) (local $end i32) (local $sums v128) (local $value f32)
    (local.set $next (select (i32.const 0x6000) (i32.const 0x4000) (i32.eq (global.get $values) (i32.const 0x4000))))
    (local.set $output (local.get $next))
    (local.set $end (i32.add (global.get $values) (i32.shl (local.get $inputs) (i32.const 2))))
    (loop $each_output
      (local.set $sums (v128.load32_zero (local.get $weight)))
      (local.set $weight (i32.add (local.get $weight) (i32.const 4)))
      (local.set $input (global.get $values))
      (loop $each_four
        (local.set $sums
          (f32x4.add (local.get $sums) (f32x4.mul (v128.load (local.get $weight)) (v128.load (local.get $input)))))
        (local.set $weight (i32.add (local.get $weight) (i32.const 16)))
        (br_if $each_four (i32.lt_u (local.tee $input (i32.add (local.get $input) (i32.const 16))) (local.get $end))))
      (local.set $value
        (f32.add
          (f32.add (f32x4.extract_lane 0 (local.get $sums)) (f32x4.extract_lane 1 (local.get $sums)))
          (f32.add (f32x4.extract_lane 2 (local.get $sums)) (f32x4.extract_lane 3 (local.get $sums)))))
      (if (i32.eq (local.get $activation) (global.get $relu))
        (then (local.set $value (f32.max (local.get $value) (f32.const 0)))))
      (if (i32.eq (local.get $activation) (global.get $tanh))
        (then (local.set $value (call $tanh (local.get $value)))))
      (f32.store (local.get $output) (local.get $value))
      (local.set $output (i32.add (local.get $output) (i32.const 4)))
      (br_if $each_output (local.tee $outputs (i32.sub (local.get $outputs) (i32.const 1)))))
    (global.set $values (local.get $next)))

  ;; Halves the argument ten times, takes two terms of the series, and doubles back with 2t / (1 + t * t). The
  ;; fraction's two parts are kept apart, so that there is one division.
  (func $tanh (param $value f32) (result f32) (local $above f64) (local $below f64) (local $doublings i32)
    (local.set $above
      (f64.mul (f64.promote_f32 (call $clamp (local.get $value) (f32.const 10))) (f64.const 0x1p-10)))
    (local.set $below
      (f64.add (f64.const 1) (f64.mul (f64.mul (local.get $above) (local.get $above)) (f64.const 0.3333333333333333))))
    (local.set $doublings (i32.const 10))
    (loop $double
      (f64.mul (f64.add (local.get $above) (local.get $above)) (local.get $below))
      (local.set $below
        (f64.add (f64.mul (local.get $above) (local.get $above)) (f64.mul (local.get $below) (local.get $below))))
      (local.set $above)
      (br_if $double (local.tee $doublings (i32.sub (local.get $doublings) (i32.const 1)))))
    (f32.demote_f64 (f64.div (local.get $above) (local.get $below))))

  (func $clamp (param $value f32) (param $limit f32) (result f32)
    (f32.max (f32.min (local.get $value) (local.get $limit)) (f32.neg (local.get $limit))))

  ;; Reading

  (func $next (result i32)
    (if (i32.eq (global.get $unread) (global.get $input_end))
      (then
        (i64.store (i32.const 0) (i64.const 0x00001000_00001000))
        (if (i32.or
              (call $fd_read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8))
              (i32.eqz (i32.load (i32.const 8))))
          (then (call $exit (i32.const 0))))
        (global.set $unread (i32.const 0x1000))
        (global.set $input_end (i32.add (i32.const 0x1000) (i32.load (i32.const 8))))))
    (global.set $byte (i32.load8_u (global.get $unread)))
    (global.set $unread (i32.add (global.get $unread) (i32.const 1)))
    (global.get $byte))

  (func $skip_line
    (loop $more (br_if $more (i32.ne (call $next) (i32.const 0x0a)))))

  ;; Reads up to and including the seven bytes of $text.
  (func $find (param $text i64) (local $latest i64)
    (loop $more
      (local.set $latest (i64.or (i64.shl (local.get $latest) (i64.const 8)) (i64.extend_i32_u (call $next))))
      (br_if $more (i64.ne (i64.and (local.get $latest) (i64.const 0xffffffffffffff)) (local.get $text)))))

  ;; Gives how many there were. They stay within their 4 KiB, however many that is.
  (func $features (result i32) (local $count i32)
    (loop $more
      (f32.store offset=0x3000 (i32.shl (i32.and (local.get $count) (i32.const 1023)) (i32.const 2))
        (f32.demote_f64 (call $number)))
      (local.set $count (i32.add (local.get $count) (i32.const 1)))
      (br_if $more (i32.eq (global.get $byte) (i32.const 0x2c))))
    (local.get $count))

  ;; Also reads the byte after the number. No feature is over 1, so an exponent is never positive.
  (func $number (result f64)
    (local $digits f64) (local $divisor f64) (local $base f64) (local $sign f64) (local $digit i32) (local $power i32)
    (local.set $divisor (local.tee $base (local.tee $sign (f64.const 1))))
    (loop $more
      (if (i32.lt_u (local.tee $digit (i32.sub (call $next) (i32.const 0x30))) (i32.const 10))
        (then
          (local.set $digits
            (f64.add (f64.mul (local.get $digits) (f64.const 10)) (f64.convert_i32_u (local.get $digit))))
          (local.set $divisor (f64.mul (local.get $divisor) (local.get $base)))
          (br $more)))
      (if (i32.eq (global.get $byte) (i32.const 0x2e)) (then (local.set $base (f64.const 10)) (br $more)))
      (if (i32.eq (global.get $byte) (i32.const 0x2d)) (then (local.set $sign (f64.const -1)) (br $more))))
    (if (i32.eq (global.get $byte) (i32.const 0x65))
      (then
        (local.set $power (i32.trunc_sat_f64_s (call $number)))
        (loop $more
          (local.set $divisor (f64.mul (local.get $divisor) (f64.const 10)))
          (br_if $more (i32.lt_s (local.tee $power (i32.add (local.get $power) (i32.const 1))) (i32.const 0))))))
    (f64.div (f64.mul (local.get $sign) (local.get $digits)) (local.get $divisor)))

  ;; Saying

  (func $say (param $byte i32)
    (i32.store8 (global.get $reply_end) (local.get $byte))
    (global.set $reply_end (i32.add (global.get $reply_end) (i32.const 1))))

  (func $say_text (param $start i32) (param $length i32)
    (memory.copy (global.get $reply_end) (local.get $start) (local.get $length))
    (global.set $reply_end (i32.add (global.get $reply_end) (local.get $length))))

  (func $say_whole (param $number i32)
    (if (i32.ge_u (local.get $number) (i32.const 10))
      (then (call $say_whole (i32.div_u (local.get $number) (i32.const 10)))))
    (call $say (i32.add (i32.const 0x30) (i32.rem_u (local.get $number) (i32.const 10)))))

  (func $next_output (result f32)
    (f32.load (global.get $unsaid))
    (global.set $unsaid (i32.add (global.get $unsaid) (i32.const 4))))

  ;; Each as so many billionths, such as -250000000e-9, and a comma.
  (func $say_controls (param $count i32) (local $value f32)
    (loop $more
      (if (f32.lt (local.tee $value (call $clamp (call $next_output) (f32.const 1))) (f32.const 0))
        (then (call $say (i32.const 0x2d))))
      (call $say_whole
        (i32.trunc_sat_f64_u (f64.nearest (f64.mul (f64.promote_f32 (f32.abs (local.get $value))) (f64.const 1e9)))))
      (call $say (i32.const 0x65))
      (call $say (i32.const 0x2d))
      (call $say (i32.const 0x39))
      (call $say (i32.const 0x2c))
      (br_if $more (local.tee $count (i32.sub (local.get $count) (i32.const 1))))))

  ;; The first of the greatest of the next $count outputs, and a comma.
  (func $say_choice (param $count i32) (local $index i32) (local $best i32) (local $most f32) (local $value f32)
    (local.set $most (f32.const -inf))
    (loop $more
      (if (f32.gt (local.tee $value (call $next_output)) (local.get $most))
        (then (local.set $most (local.get $value)) (local.set $best (local.get $index))))
      (br_if $more (i32.lt_u (local.tee $index (i32.add (local.get $index) (i32.const 1))) (local.get $count))))
    (call $say_whole (local.get $best))
    (call $say (i32.const 0x2c)))

  (func $send
    (call $say (i32.const 0x0a))
    (i32.store (i32.const 0) (i32.const 0x2000))
    (i32.store (i32.const 4) (i32.sub (global.get $reply_end) (i32.const 0x2000)))
    (drop (call $fd_write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 8)))
    (global.set $reply_end (i32.const 0x2000))))
