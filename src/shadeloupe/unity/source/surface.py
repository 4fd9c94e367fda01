"""Expands a surface shader into ordinary passes.

The passes themselves are in include/sl/surface.cginc. This reads the author's declarations, and
writes the defines that fit that file to them.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

import msgspec

from shadeloupe.compiler.cache import cached, key_of
from shadeloupe.dialect import syntax
from shadeloupe.dialect.sources import Source
from shadeloupe.model.diagnostics import shader_error, suggest, unsupported
from shadeloupe.unity.source.pragmas import Pragma
from shadeloupe.unity.source.programs import Programs
from shadeloupe.unity.source.shader import Pass, Setting

_STANDARD = ("Standard", "StandardSpecular")
_SWITCHES = ("keepalpha", "noambient", "novertexlights", "noshadow", "nofog")
# Source and destination factors of the base pass, then of each further light, in Unity's numbers.
_BLENDS = {
    "alpha:fade": (5, 10, 5, 1),
    "alpha:blend": (5, 10, 5, 1),
    "alpha:premul": (1, 10, 1, 1),
    "decal:add": (1, 1, 1, 1),
    "decal:blend": (5, 10, 5, 1),
}
_COMPUTED = ("worldPos", "worldNormal", "worldRefl", "viewDir", "lightDir", "screenPos")
_UV = re.compile(r"uv([2-4]?)(\w+)")


class _Field(msgspec.Struct, frozen=True):
    name: str
    type: str
    semantic: str


class _Shape(msgspec.Struct, frozen=True):
    """What the generated code must know of the author's."""

    input: str
    output: str
    fields: tuple[_Field, ...]
    vertex: tuple[str, ...]  # the parameter types of the vertex hook
    lighting: tuple[str, ...]  # and of the lighting function
    writes_normal: bool
    has_occlusion: bool
    globals: frozenset[str]


class Surface:
    def __init__(self, block: Pass, pragma: Pragma, programs: Programs) -> None:
        if len(pragma.words) < 2:
            raise shader_error("pragma", "'#pragma surface' needs a function and a lighting model", pragma.at)
        self._block, self._at, self._programs = block, pragma.at, programs
        self._function, self._model, *rest = " ".join(pragma.words).replace(": ", ":").replace(" :", ":").split()
        self._options = {name: value for name, _, value in (word.partition(":") for word in rest)}
        if "tessellate" in self._options:
            raise unsupported("tessellation stages", pragma.at)
        if self._options.get("alpha") in ("", "auto"):
            self._options["alpha"] = "premul" if self._model in _STANDARD else "fade"

    def passes(self, keywords: tuple[str, ...]) -> list[Pass]:
        """The passes for a material's keywords, which may change what `Input` holds."""
        options = self._options
        probe = self._pass("", "ForwardBase", "", {}, None)
        variant = self._programs.pragmas(probe).variant(keywords)
        request = self._programs.request(probe, variant)
        shape = cached(key_of("surface", request), _Shape, lambda: self._read(self._programs.builder.parse(request)[0]))
        blend = next((factors for name, factors in _BLENDS.items() if options.get(name[:5]) == name[6:]), None)
        base = self._blend(*blend[:2]) | self._settings(zwrite=0) if blend else {}
        add = self._blend(*blend[2:] if blend else (1, 1)) | self._settings(zwrite=0)
        masked = (
            self._settings(colormask=14)
            if ("alpha" in options or "alphatest" in options) and "keepalpha" not in options
            else {}
        )
        shadows = "noshadow" not in options and "alpha" not in options
        passes = [self._pass("FORWARD", "ForwardBase", "fwdbase" if shadows else "fwdbasealpha", base | masked, shape)]
        if "noforwardadd" not in options:
            lights = "fwdadd_fullshadows" if shadows and "fullforwardshadows" in options else "fwdadd"
            passes.append(self._pass("FORWARD", "ForwardAdd", lights, add | masked, shape))
        if "addshadow" in options:
            passes.append(
                self._pass(
                    "ShadowCaster",
                    "ShadowCaster",
                    "shadowcaster",
                    self._settings(zwrite=1, ztest=4) | self._blend(1, 0),
                    shape,
                )
            )
        return passes

    def _settings(self, **values: int) -> dict[str, Setting]:
        return {key: Setting(value, self._at) for key, value in values.items()}

    def _blend(self, source: int, destination: int) -> dict[str, Setting]:
        return self._settings(
            source=source, destination=destination, alpha_source=source, alpha_destination=destination
        )

    def _generated(self, lines: list[str]) -> tuple[Source, ...]:
        """Each line stands at the pragma, so that a mistake in it is shown there."""
        return tuple(Source(line, self._at, authored=False) for line in lines)

    def _pass(self, name: str, mode: str, variants: str, state: dict[str, Setting], shape: _Shape | None) -> Pass:
        before = ["#pragma vertex sl_surface_vertex", "#pragma fragment sl_surface_fragment"]
        before += [f"#pragma multi_compile_{variants}"] * bool(variants)
        before += ["#pragma multi_compile_fog"] * ("nofog" not in self._options and mode != "ShadowCaster")
        before += [f"#define SL_{word.upper()} 1" for word in _SWITCHES if word in self._options]
        if "alpha" in self._options:
            before.append(
                f"#define {'_ALPHAPREMULTIPLY_ON' if self._options['alpha'] == 'premul' else '_ALPHABLEND_ON'} 1"
            )
        before += ["#define SL_STANDARD 1"] * (self._model in _STANDARD)
        before += ["#define SL_TANGENT_SPACE 1"] * (not shape or shape.writes_normal)
        before.append('#include "sl/surface_head.cginc"')
        after = [*self._defines(shape), '#include "sl/surface.cginc"'] if shape else []
        tags = self._block.tags | {"lightmode": mode}
        plain = replace(self._block, name=name, tags=tags, state=self._block.state | state, is_loose=False)
        return replace(plain, before=self._generated(before), after=self._generated(after))

    def _defines(self, shape: _Shape) -> Iterator[str]:
        options = self._options
        defines = {
            "SURFACE": self._function,
            "INPUT": shape.input,
            "OUTPUT": shape.output,
            "LIGHTING": f"Lighting{self._model}",
        }
        defines["VERTEX_DATA"] = shape.vertex[0] if shape.vertex else "appdata_full"
        uses_gi = shape.lighting[-1] == "UnityGI"
        if uses_gi:
            defines["LIGHTING_GI"] = f"Lighting{self._model}_GI"
        if len(shape.lighting) == (3 if uses_gi else 4):
            defines["VIEW_DEPENDENT"] = "1"
        if shape.has_occlusion:
            defines["HAS_OCCLUSION"] = "1"
        if shape.vertex:
            defines["VERTEX_HOOK(v, data)"] = f"{options['vertex']}(v{', data' * (len(shape.vertex) > 1)})"
        if options.get("finalcolor"):
            defines["FINAL_COLOR"] = options["finalcolor"]
        if options.keys() & {"alpha", "decal", "alphatest"}:
            defines["KEEPS_ALPHA"] = "1"
        needed = {}
        if cutoff := options.get("alphatest"):
            defines["CUTOFF"], needed[cutoff] = cutoff, "float"

        carried, stores, loads = list[str](), list[str](), list[str]()
        for field in shape.fields:
            uv = _UV.fullmatch(field.name)
            if field.semantic.upper() in ("VFACE", "SV_ISFRONTFACE"):
                loads.append(f"data.{field.name} = facing{' > 0' * (field.semantic.upper() != 'VFACE')};")
            elif field.name in _COMPUTED or field.name.startswith("internalSurfaceTtoW"):
                loads.append(f"data.{field.name} = sl_{field.name};")
            else:
                if uv and (uv[2].startswith("_") or uv[2] in shape.globals):
                    needed[f"{uv[2]}_ST"] = "float4"
                    stores.append(
                        f"data.{field.name}.xy = TRANSFORM_TEX(v.texcoord{int(uv[1]) - 1 if uv[1] else ''}, {uv[2]});"
                    )
                elif field.semantic.upper() in ("COLOR", "COLOR0") and len(shape.vertex) < 2:
                    stores.append(f"data.{field.name} = v.color;")
                carried.append(f"{field.type} sl_{field.name} : SLDATA{16 * len(carried)};")
                stores.append(f"o.sl_{field.name} = data.{field.name};")
                loads.append(f"data.{field.name} = i.sl_{field.name};")
        defines |= {"CARRIED": " ".join(carried), "STORE_INPUT": " ".join(stores), "LOAD_INPUT": " ".join(loads)}
        yield from (f"{kind} {name};" for name, kind in needed.items() if name not in shape.globals)
        yield from (f"#define SL_{name} {value}" for name, value in defines.items())

    def _read(self, declarations: list[syntax.Statement]) -> _Shape:
        functions: dict[str, list[syntax.Function]] = {}
        for declaration in declarations:
            if isinstance(declaration, syntax.Function) and declaration.body:
                functions.setdefault(declaration.name, []).append(declaration)

        def parameters(name: str, counts: range, form: str) -> tuple[str, ...]:
            if name not in functions:
                raise shader_error("undefined", f"there is no function '{name}'", self._at, suggest(name, functions))
            fitting = [function for function in functions[name] if len(function.parameters) in counts]
            if not fitting:
                raise shader_error("type", f"'{name}' must take {form}", functions[name][0].at)
            return tuple(parameter.type.name for parameter in fitting[-1].parameters)

        given, output = parameters(self._function, range(2, 3), "(Input, inout SurfaceOutput)")
        hook = self._options.get("vertex")
        structs = {struct.name: struct for struct in declarations if isinstance(struct, syntax.StructDefinition)}
        if given not in structs:
            raise shader_error("undefined", f"there is no struct '{given}'", functions[self._function][0].at)
        return _Shape(
            input=given,
            output=output,
            fields=tuple(_Field(field.name, _spelled(field.type), field.semantic) for field in structs[given].fields),
            vertex=parameters(hook, range(1, 3), "(inout appdata_full) and perhaps (out Input)") if hook else (),
            lighting=parameters(f"Lighting{self._model}", range(2, 5), "(surface, lightDir, [viewDir,] atten)"),
            writes_normal=_writes_normal(self._function, functions),
            has_occlusion=output in structs and any(field.name == "Occlusion" for field in structs[output].fields),
            globals=frozenset(variable.name for variable in declarations if isinstance(variable, syntax.Variable)),
        )


def _spelled(kind: syntax.TypeName) -> str:
    return kind.name + "".join(
        f"[{int(length.value)}]" for length in kind.lengths if isinstance(length, syntax.Literal)
    )


def _writes_normal(surface: str, functions: dict[str, list[syntax.Function]]) -> bool:
    """Whether the surface function, or one that it calls, sets `.Normal`, which puts it in tangent space."""

    def is_normal(node: syntax.Expression) -> bool:
        return isinstance(node, syntax.Member | syntax.Index) and (
            getattr(node, "name", "") == "Normal" or is_normal(node.owner)
        )

    reached = [surface]
    for node in (node for name in reached for function in functions[name] for node in syntax.walk(function)):
        if isinstance(node, syntax.Assignment) and is_normal(node.target):
            return True
        if isinstance(node, syntax.Call) and node.name in functions:
            reached += [node.name] * (node.name not in reached)
            pairs = (pair for f in functions[node.name] for pair in zip(f.parameters, node.arguments, strict=False))
            if any(parameter.qualifiers & {"out", "inout"} and is_normal(argument) for parameter, argument in pairs):
                return True
    return False


def surface_of(block: Pass, programs: Programs) -> Surface:
    pragma = programs.pragmas(block).named.get("surface")
    if not pragma:
        raise shader_error(
            "shaderlab", "a program outside a Pass must have '#pragma surface'", block.at, "put it in a Pass { }"
        )
    return Surface(block, pragma, programs)
