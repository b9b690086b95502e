; pass: lower-resume
; Unwinding goes on through the runtime, and only after a cleanup.

declare i32 @monocc_personality()
declare void @work()

define void @cleansUp() personality ptr @monocc_personality {
  invoke void @work() to label %done unwind label %landing
done:
  ret void
landing:
  %exception = landingpad { ptr, i32 } cleanup
  call void @work()
  resume { ptr, i32 } %exception
}

define void @onlyCatches() personality ptr @monocc_personality {
  invoke void @work() to label %done unwind label %landing
done:
  ret void
landing:
  %exception = landingpad { ptr, i32 } catch ptr null
  %selector = extractvalue { ptr, i32 } %exception, 1
  %isCaught = icmp eq i32 %selector, 1
  br i1 %isCaught, label %done, label %outward
outward:
  resume { ptr, i32 } %exception
}
