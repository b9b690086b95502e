define void @windows(ptr %signal, ptr %output, i64 %rounds, i64 %terms) {
entry:
  %0 = add i64 %terms, -1
  %1 = shl i64 %terms, 2
  %2 = add i64 %1, -4
  br label %round

round:                                            ; preds = %summed, %entry
  %.021 = phi float [ undef, %entry ], [ %.122, %summed ]
  %.019 = phi float [ undef, %entry ], [ %.120, %summed ]
  %.017 = phi float [ undef, %entry ], [ %.118, %summed ]
  %.0 = phi i32 [ 0, %entry ], [ %.1, %summed ]
  %i = phi i64 [ 0, %entry ], [ %nextI, %summed ]
  %3 = shl i64 %i, 2
  %scevgep = getelementptr i8, ptr %signal, i64 %3
  %4 = add i64 %2, %3
  %scevgep1 = getelementptr i8, ptr %signal, i64 %4
  %window = getelementptr float, ptr %signal, i64 %i
  %5 = ptrtoint ptr %scevgep to i64
  %6 = ptrtoint ptr %scevgep1 to i64
  %7 = call i64 @llvm.umax.i64(i64 %5, i64 %6)
  %8 = icmp ne i32 %.0, 0
  br i1 %8, label %pick_up, label %look_ahead

pick_up:                                          ; preds = %round
  %9 = sub nuw i32 %.0, 1
  br label %summed

look_ahead:                                       ; preds = %round
  %10 = icmp uge i64 %0, 31
  br i1 %10, label %look_ahead2, label %alone

look_ahead2:                                      ; preds = %look_ahead
  %11 = getelementptr float, ptr %output, i64 %i
  %12 = add i64 %i, 1
  %13 = icmp ne i64 %12, %rounds
  br i1 %13, label %look_ahead3, label %alone

look_ahead3:                                      ; preds = %look_ahead2
  %14 = freeze ptr %11
  %15 = ptrtoint ptr %14 to i64
  %16 = add i64 %15, 4
  %17 = shl i64 %12, 2
  %18 = getelementptr i8, ptr %signal, i64 %17
  %19 = add i64 %2, %17
  %20 = getelementptr i8, ptr %signal, i64 %19
  %21 = getelementptr float, ptr %signal, i64 %12
  %22 = ptrtoint ptr %18 to i64
  %23 = ptrtoint ptr %20 to i64
  %24 = call i64 @llvm.umin.i64(i64 %22, i64 %23)
  %25 = call i64 @llvm.umax.i64(i64 %22, i64 %23)
  %26 = add i64 %25, 4
  br i1 true, label %look_ahead4, label %alone

look_ahead4:                                      ; preds = %look_ahead3
  %27 = icmp ule i64 %16, %24
  %28 = icmp ule i64 %26, %15
  %29 = or i1 %27, %28
  br i1 %29, label %look_ahead5, label %alone

look_ahead5:                                      ; preds = %look_ahead4
  %30 = getelementptr float, ptr %output, i64 %12
  %31 = add i64 %12, 1
  %32 = icmp ne i64 %31, %rounds
  br i1 %32, label %look_ahead6, label %alone

look_ahead6:                                      ; preds = %look_ahead5
  %33 = freeze ptr %30
  %34 = ptrtoint ptr %33 to i64
  %35 = add i64 %34, 4
  %36 = shl i64 %31, 2
  %37 = getelementptr i8, ptr %signal, i64 %36
  %38 = add i64 %2, %36
  %39 = getelementptr i8, ptr %signal, i64 %38
  %40 = getelementptr float, ptr %signal, i64 %31
  %41 = ptrtoint ptr %37 to i64
  %42 = ptrtoint ptr %39 to i64
  %43 = call i64 @llvm.umin.i64(i64 %41, i64 %42)
  %44 = call i64 @llvm.umax.i64(i64 %41, i64 %42)
  %45 = add i64 %44, 4
  br i1 true, label %look_ahead7, label %alone

look_ahead7:                                      ; preds = %look_ahead6
  %46 = icmp ule i64 %16, %43
  %47 = icmp ule i64 %45, %15
  %48 = or i1 %46, %47
  br i1 %48, label %look_ahead8, label %alone

look_ahead8:                                      ; preds = %look_ahead7
  %49 = icmp ule i64 %35, %43
  %50 = icmp ule i64 %45, %34
  %51 = or i1 %49, %50
  br i1 %51, label %look_ahead9, label %alone

look_ahead9:                                      ; preds = %look_ahead8
  %52 = getelementptr float, ptr %output, i64 %31
  %53 = add i64 %31, 1
  %54 = icmp ne i64 %53, %rounds
  br i1 %54, label %look_ahead10, label %alone

look_ahead10:                                     ; preds = %look_ahead9
  %55 = freeze ptr %52
  %56 = ptrtoint ptr %55 to i64
  %57 = add i64 %56, 4
  %58 = shl i64 %53, 2
  %59 = getelementptr i8, ptr %signal, i64 %58
  %60 = add i64 %2, %58
  %61 = getelementptr i8, ptr %signal, i64 %60
  %62 = getelementptr float, ptr %signal, i64 %53
  %63 = ptrtoint ptr %59 to i64
  %64 = ptrtoint ptr %61 to i64
  %65 = call i64 @llvm.umin.i64(i64 %63, i64 %64)
  %66 = call i64 @llvm.umax.i64(i64 %63, i64 %64)
  %67 = add i64 %66, 4
  br i1 true, label %look_ahead11, label %alone

look_ahead11:                                     ; preds = %look_ahead10
  %68 = icmp ule i64 %16, %65
  %69 = icmp ule i64 %67, %15
  %70 = or i1 %68, %69
  br i1 %70, label %look_ahead12, label %alone

look_ahead12:                                     ; preds = %look_ahead11
  %71 = icmp ule i64 %35, %65
  %72 = icmp ule i64 %67, %34
  %73 = or i1 %71, %72
  br i1 %73, label %look_ahead13, label %alone

look_ahead13:                                     ; preds = %look_ahead12
  %74 = icmp ule i64 %57, %65
  %75 = icmp ule i64 %67, %56
  %76 = or i1 %74, %75
  br i1 %76, label %look_ahead14, label %alone

look_ahead14:                                     ; preds = %look_ahead13
  br label %jammed

jammed:                                           ; preds = %jammed, %look_ahead14
  %77 = phi i64 [ 0, %look_ahead14 ], [ %85, %jammed ]
  %78 = phi float [ 0.000000e+00, %look_ahead14 ], [ %84, %jammed ]
  %79 = phi float [ 0.000000e+00, %look_ahead14 ], [ %89, %jammed ]
  %80 = phi float [ 0.000000e+00, %look_ahead14 ], [ %92, %jammed ]
  %81 = phi float [ 0.000000e+00, %look_ahead14 ], [ %95, %jammed ]
  %82 = getelementptr float, ptr %window, i64 %77
  %83 = load float, ptr %82, align 4
  %84 = fadd float %78, %83
  %85 = add i64 %77, 1
  %86 = icmp ne i64 %85, %terms
  %87 = getelementptr float, ptr %21, i64 %77
  %88 = load float, ptr %87, align 4
  %89 = fadd float %79, %88
  %90 = getelementptr float, ptr %40, i64 %77
  %91 = load float, ptr %90, align 4
  %92 = fadd float %80, %91
  %93 = getelementptr float, ptr %62, i64 %77
  %94 = load float, ptr %93, align 4
  %95 = fadd float %81, %94
  br i1 %86, label %jammed, label %jammed_end

jammed_end:                                       ; preds = %jammed
  br label %summed

alone:                                            ; preds = %look_ahead13, %look_ahead12, %look_ahead11, %look_ahead10, %look_ahead9, %look_ahead8, %look_ahead7, %look_ahead6, %look_ahead5, %look_ahead4, %look_ahead3, %look_ahead2, %look_ahead
  br label %term

term:                                             ; preds = %term, %alone
  %j = phi i64 [ 0, %alone ], [ %nextJ, %term ]
  %sum = phi float [ 0.000000e+00, %alone ], [ %newSum, %term ]
  %address = getelementptr float, ptr %window, i64 %j
  %value = load float, ptr %address, align 4
  %newSum = fadd float %sum, %value
  %nextJ = add i64 %j, 1
  %moreTerms = icmp ne i64 %nextJ, %terms
  br i1 %moreTerms, label %term, label %summed.loopexit

summed.loopexit:                                  ; preds = %term
  br label %summed

summed:                                           ; preds = %summed.loopexit, %pick_up, %jammed_end
  %.122 = phi float [ %.021, %pick_up ], [ %95, %jammed_end ], [ %.021, %summed.loopexit ]
  %.120 = phi float [ %.021, %pick_up ], [ %92, %jammed_end ], [ %.019, %summed.loopexit ]
  %.118 = phi float [ %.019, %pick_up ], [ %89, %jammed_end ], [ %.017, %summed.loopexit ]
  %.1 = phi i32 [ %9, %pick_up ], [ 3, %jammed_end ], [ 0, %summed.loopexit ]
  %newSum.lcssa = phi float [ %.017, %pick_up ], [ %84, %jammed_end ], [ %newSum, %summed.loopexit ]
  %place = getelementptr float, ptr %output, i64 %i
  store float %newSum.lcssa, ptr %place, align 4
  %nextI = add i64 %i, 1
  %moreRounds = icmp ne i64 %nextI, %rounds
  br i1 %moreRounds, label %round, label %done

done:                                             ; preds = %summed
  ret void
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.umin.i64(i64, i64) #0

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.umax.i64(i64, i64) #0

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
