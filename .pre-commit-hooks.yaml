# The hooks need `ptx-tool` on the PATH: see docs/inline-assembly.md.
- id: ptx-asm
  name: Check inline PTX
  description: Checks the PTX in the asm statements of C, C++, CUDA and Rust sources.
  entry: ptx-tool asm
  language: system
  files: (?i)\.(cu|cuh|c|cc|cpp|cxx|c\+\+|cppm|ixx|h|hh|hpp|hxx|h\+\+|inl|inc|ipp|tpp|tcc|impl|rs)$
  # The tool uses all cores itself.
  require_serial: true

- id: ptx-check
  name: Check PTX files
  description: Reports what ptxas would refuse in .ptx files.
  entry: ptx-tool check
  language: system
  files: \.ptx$
  require_serial: true
