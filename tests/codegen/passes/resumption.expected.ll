declare i32 @monocc_personality()

declare void @work()

define void @cleansUp() personality ptr @monocc_personality {
  invoke void @work()
          to label %done unwind label %landing

done:                                             ; preds = %0
  ret void

landing:                                          ; preds = %0
  %exception = landingpad { ptr, i32 }
          cleanup
  call void @work()
  %1 = extractvalue { ptr, i32 } %exception, 0
  call void @monocc_resume(ptr %1) #0
  unreachable
}

define void @onlyCatches() personality ptr @monocc_personality {
  invoke void @work()
          to label %done unwind label %landing

done:                                             ; preds = %landing, %0
  ret void

landing:                                          ; preds = %0
  %exception = landingpad { ptr, i32 }
          catch ptr null
  %selector = extractvalue { ptr, i32 } %exception, 1
  %isCaught = icmp eq i32 %selector, 1
  br i1 %isCaught, label %done, label %outward

outward:                                          ; preds = %landing
  unreachable
}

declare void @monocc_resume(ptr)

attributes #0 = { noreturn }
