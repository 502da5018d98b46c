// Arrays for the kernels that walk meshes. Each is a bare address. Reals are read as f64 whatever their storage.

/** From the memory that the caller has borrowed. It throws when there is no more. */
export declare function take(bytes: f64): usize;

@unmanaged
export class F64s {
  @inline @operator('[]') get(index: i32): f64 {
    return load<f64>(changetype<usize>(this) + (index << 3));
  }
  @inline @operator('[]=') set(index: i32, value: f64): void {
    store<f64>(changetype<usize>(this) + (index << 3), value);
  }
}

@unmanaged
export class F32s {
  @inline @operator('[]') get(index: i32): f64 {
    return load<f32>(changetype<usize>(this) + (index << 2));
  }
  @inline @operator('[]=') set(index: i32, value: f64): void {
    store<f32>(changetype<usize>(this) + (index << 2), f32(value));
  }
}

@unmanaged
export class I32s {
  @inline @operator('[]') get(index: i32): i32 {
    return load<i32>(changetype<usize>(this) + (index << 2));
  }
  @inline @operator('[]=') set(index: i32, value: i32): void {
    store<i32>(changetype<usize>(this) + (index << 2), value);
  }
}

@unmanaged
export class U16s {
  @inline @operator('[]') get(index: i32): i32 {
    return load<u16>(changetype<usize>(this) + (index << 1));
  }
  @inline @operator('[]=') set(index: i32, value: i32): void {
    store<u16>(changetype<usize>(this) + (index << 1), value);
  }
}

@unmanaged
export class U8s {
  @inline @operator('[]') get(index: i32): i32 {
    return load<u8>(changetype<usize>(this) + index);
  }
  @inline @operator('[]=') set(index: i32, value: i32): void {
    store<u8>(changetype<usize>(this) + index, value);
  }
}

function filled<Items>(length: i32, width: i32, byte: u8): Items {
  const start = take(f64(length) * width);
  memory.fill(start, byte, length * width);
  return changetype<Items>(start);
}

export function f64s(length: i32): F64s {
  return filled<F64s>(length, 8, 0);
}
export function f32s(length: i32): F32s {
  return filled<F32s>(length, 4, 0);
}
export function i32s(length: i32): I32s {
  return filled<I32s>(length, 4, 0);
}
export function u8s(length: i32): U8s {
  return filled<U8s>(length, 1, 0);
}
/** Every item is NONE. */
export function nones(length: i32): I32s {
  return filled<I32s>(length, 4, 0xff);
}
