#ifndef UNITY_META_PASS_INCLUDED
#define UNITY_META_PASS_INCLUDED
// A Meta pass feeds the lightmapper, and is never drawn here.
#endif
