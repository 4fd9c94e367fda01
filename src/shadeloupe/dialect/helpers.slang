// Operations that drivers get wrong, or define otherwise than the engines do.
// Each is copied out for the type that needs it: T is that type, B and I its bool and int forms.
// sl_zero is a uniform that holds 0.

// Mesa folds a division by a constant zero into an undefined value, not infinity. Other constants may fold.
T sl_divide(T a, T b)
{
    return a / select(b == (T)0, (T)sl_zero, b);
}

// WGSL refuses a constant zero divisor, but not one that comes as an argument.
T sl_quotient(T a, T b)
{
    return a / b;
}

// GLSL leaves % undefined for negative integers.
T sl_remainder(T a, T b)
{
    return a - b * (a / b);
}

T sl_shift_left(T a, T b)
{
    return a << (b & (T)31);
}

T sl_shift_right(T a, T b)
{
    return a >> (b & (T)31);
}

// The sign of the dividend.
T sl_fmod(T a, T b)
{
    return a - b * trunc(sl_divide(a, b));
}

// The sign of the divisor.
T sl_mod(T a, T b)
{
    return a - b * floor(sl_divide(a, b));
}

// Optimisers assume that there are no NaNs, so these look at the bits.
B sl_isnan(T x)
{
    return (asint(x) & (I)0x7fffffff) > (I)0x7f800000;
}

B sl_isinf(T x)
{
    return (asint(x) & (I)0x7fffffff) == (I)0x7f800000;
}

B sl_isfinite(T x)
{
    return (asint(x) & (I)0x7fffffff) < (I)0x7f800000;
}

B sl_equal(T a, T b)
{
    return select(sl_isnan(a), (B)false, a == b);
}

B sl_unequal(T a, T b)
{
    return select(sl_isnan(a), (B)true, select(sl_isnan(b), (B)true, a != b));
}

// FXC evaluates both sides, for each component.
T sl_and(T a, T b)
{
    return select(a, b, (T)false);
}

T sl_or(T a, T b)
{
    return select(a, (T)true, b);
}

// They have names of their own so that gpu/extremes.py can find them.
T sl_min(T a, T b)
{
    return min(a, b);
}

T sl_max(T a, T b)
{
    return max(a, b);
}

// NaN becomes 0, and the bounds may be in either order.
T sl_saturate(T x)
{
    return sl_min(sl_max(x, (T)0), (T)1);
}

T sl_clamp(T x, T low, T high)
{
    return sl_min(sl_max(x, low), high);
}

// The edges may be equal or reversed.
T sl_smoothstep(T from, T to, T x)
{
    T t = sl_saturate(sl_divide(x - from, to - from));
    return t * t * ((T)3 - (T)2 * t);
}

T sl_atan2(T y, T x)
{
    return select(abs(x) + abs(y) == (T)0, (T)0, atan2(y, x));
}

// Metal rounds ties away from zero; HLSL rounds them to even.
T sl_round_away(T x)
{
    return select(x < (T)0, -floor((T)0.5 - x), floor(x + (T)0.5));
}

T sl_rcp(T x)
{
    return sl_divide((T)1, x);
}

T sl_ldexp(T x, T exponent)
{
    return x * exp2(exponent);
}

T sl_mad(T a, T b, T c)
{
    return a * b + c;
}

T sl_exp10(T x)
{
    return exp2(x * 3.321928094887362);
}

T sl_sign(T x)
{
    return select(x > (T)0, (T)1, select(x < (T)0, (T)(-1), (T)0));
}

T sl_normalize(T x)
{
    T hidden = x + sl_zero;
    return hidden * rsqrt(dot(hidden, hidden));
}

// The sum, not the length, of the two derivatives.
T sl_fwidth(T x)
{
    return abs(ddx(x)) + abs(ddy(x));
}

T sl_product(T a, T b)
{
    return a * b;
}

// The nearest value with 10 bits after the point. What is too large for 16 bits becomes infinite.
T sl_half(T x)
{
    T rounded = asfloat((asint(x) + (I)0x1000) & (I)(~0x1fff));
    return select(abs(rounded) > (T)65504, sl_divide(rounded, (T)0), rounded);
}
