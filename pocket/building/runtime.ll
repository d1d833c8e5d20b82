; What Numba's arrays need of its C runtime, on the memory that Python allocates from.
; One block holds Numba's record of an array, and then the array.

%MemInfo = type { i64, ptr, ptr, ptr, i64 } ; references, destructor, its argument, data, size

declare ptr @malloc(i32)
declare void @free(ptr)

define ptr @NRT_MemInfo_alloc_aligned(i64 %size, i32 %alignment) {
  %bytes = trunc i64 %size to i32
  %total = add i32 %bytes, 32
  %info = call ptr @malloc(i32 %total)
  %failed = icmp eq ptr %info, null
  br i1 %failed, label %done, label %fill
fill:
  %data = getelementptr %MemInfo, ptr %info, i32 1
  %field = getelementptr %MemInfo, ptr %info, i32 0, i32 3
  store i64 1, ptr %info
  store ptr %data, ptr %field
  br label %done
done:
  ret ptr %info
}

define void @NRT_MemInfo_call_dtor(ptr %info) {
  call void @free(ptr %info)
  ret void
}
