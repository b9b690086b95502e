; pass: round-skipping
; None of these has a filter. The first reads through a pointer, whose memory may end where the loop is left. The second
; changes a value in the rounds that fail.

define i64 @throughPointer(ptr %items, i64 %count) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %address = getelementptr i32, ptr %items, i64 %i
  %item = load i32, ptr %address
  %passes = icmp slt i32 %item, 0
  br i1 %passes, label %check, label %latch

check:
  %isEnd = icmp eq i32 %item, -1
  br i1 %isEnd, label %done, label %latch

latch:
  %next = add i64 %i, 1
  %goesOn = icmp ne i64 %next, %count
  br i1 %goesOn, label %loop, label %done

done:
  ret i64 %i
}

define i64 @countsFailures(ptr %items, i64 %count) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %run = phi i64 [ 0, %entry ], [ %nowRun, %latch ]
  %address = getelementptr inbounds i32, ptr %items, i64 %i
  %item = load i32, ptr %address, !tbaa !0
  %passes = icmp slt i32 %item, 0
  br i1 %passes, label %check, label %latch

check:
  %isEnd = icmp eq i32 %item, -1
  br i1 %isEnd, label %done, label %latch

latch:
  %kept = phi i64 [ %run, %loop ], [ 0, %check ]
  %nowRun = add i64 %kept, 1
  %next = add i64 %i, 1
  %goesOn = icmp ne i64 %next, %count
  br i1 %goesOn, label %loop, label %done

done:
  ret i64 %run
}

!0 = !{!1, !1, i64 0}
!1 = !{!"number element", !2, i64 0}
!2 = !{!"root"}
