//! playfit's C interface: only the handling of pointers. The comments here become the header's.

mod handle;

use std::ffi::{CStr, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

pub use handle::{Playfit, PlayfitStatus};

/// Makes a service, which `playfit_free` must free. Use it from one thread at a time.
#[unsafe(no_mangle)]
pub extern "C" fn playfit_new() -> *mut Playfit {
    catch_unwind(|| Box::into_raw(Box::default())).unwrap_or(ptr::null_mut())
}

/// Frees a service and every string that it gave. `NULL` is allowed.
///
/// # Safety
/// `playfit` is null, or is from `playfit_new` and has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn playfit_free(playfit: *mut Playfit) {
    if !playfit.is_null() {
        // SAFETY: it came from `Box::into_raw`, and the caller gives it up.
        let playfit = unsafe { Box::from_raw(playfit) };
        let _ = catch_unwind(AssertUnwindSafe(|| drop(playfit)));
    }
}

/// Carries out a request, a JSON object in UTF-8, and keeps the reply until the next call. Unless
/// `playfit` is null, any failure has its message in the reply, at `"/error"`.
///
/// # Safety
/// `playfit` is null or live, and `request` is null or ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn playfit_call(
    playfit: *mut Playfit,
    request: *const c_char,
) -> PlayfitStatus {
    // SAFETY: as the caller promises. The request may be text of the last reply, which the call
    // frees, so it is copied first.
    let (request, playfit) = unsafe { (text(request).map(CStr::to_owned), playfit.as_mut()) };
    playfit.map_or(PlayfitStatus::Null, |playfit| playfit.call(request.as_deref()))
}

/// A part of the last reply, by JSON pointer: `"/item"`, `"/turns/0/p"`, or `""` for all of it. A
/// string comes without quotes, and anything else as JSON. It stays valid until the next
/// `playfit_call` or `playfit_free`. It is `NULL` if that part is missing or null, or is a string
/// with a zero byte.
///
/// # Safety
/// `playfit` is null or live, and `pointer` is null or ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn playfit_text(
    playfit: *mut Playfit,
    pointer: *const c_char,
) -> *const c_char {
    // SAFETY: as the caller promises.
    let (pointer, playfit) = unsafe { (text(pointer), playfit.as_mut()) };
    let find = || Some(playfit?.reply.text(pointer?.to_str().ok()?)?.as_ptr());
    catch_unwind(AssertUnwindSafe(find)).ok().flatten().unwrap_or(ptr::null())
}

/// A number in the last reply, by JSON pointer, or `otherwise` if there is none there. True is 1,
/// and false is 0.
///
/// # Safety
/// `playfit` is null or live, and `pointer` is null or ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn playfit_number(
    playfit: *mut Playfit,
    pointer: *const c_char,
    otherwise: f64,
) -> f64 {
    // SAFETY: as the caller promises.
    let (pointer, playfit) = unsafe { (text(pointer), playfit.as_mut()) };
    let find = || playfit?.reply.number(pointer?.to_str().ok()?);
    catch_unwind(AssertUnwindSafe(find)).ok().flatten().unwrap_or(otherwise)
}

/// The number of entries of a list or an object in the last reply, or 0 if there is neither there.
///
/// # Safety
/// `playfit` is null or live, and `pointer` is null or ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn playfit_length(playfit: *mut Playfit, pointer: *const c_char) -> u32 {
    // SAFETY: as the caller promises.
    let (pointer, playfit) = unsafe { (text(pointer), playfit.as_mut()) };
    let find = || playfit?.reply.length(pointer?.to_str().ok()?)?.try_into().ok();
    catch_unwind(AssertUnwindSafe(find)).ok().flatten().unwrap_or(0)
}

/// The name of an entry of an object in the last reply, counted from 0, or `NULL` if there is none.
/// It stays valid as long as the text of `playfit_text` does.
///
/// # Safety
/// `playfit` is null or live, and `pointer` is null or ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn playfit_key(
    playfit: *mut Playfit,
    pointer: *const c_char,
    index: u32,
) -> *const c_char {
    // SAFETY: as the caller promises.
    let (pointer, playfit) = unsafe { (text(pointer), playfit.as_mut()) };
    let find = || Some(playfit?.reply.key(pointer?.to_str().ok()?, index as usize)?.as_ptr());
    catch_unwind(AssertUnwindSafe(find)).ok().flatten().unwrap_or(ptr::null())
}

/// # Safety
/// `pointer` is null, or ends with a zero byte and outlives the result.
unsafe fn text<'a>(pointer: *const c_char) -> Option<&'a CStr> {
    // SAFETY: as the caller promises.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) })
}
