package com.android.internal.util;

/** Old libraries implement this, which was a part of the SDK up to API 25. */
public interface Predicate<T> {
  boolean apply(T value);
}
