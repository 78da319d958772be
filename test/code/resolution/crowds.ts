/** For each language: a type called `name`, whose method `run` calls its method `step`. */
export const CROWDS = {
  ts: (name) => `export class ${name} { run(o: ${name}) { o.step(); } step() {} }`,
  py: (name) => `class ${name}:\n    def run(self): self.step()\n    def step(self): ...`,
  go: (name) =>
    `type ${name} int\ntype I${name} interface{ run(${name}) }\n` +
    `func (t ${name}) run(o ${name}) { o.step() }\nfunc (t ${name}) step() {}`,
  rs: (name) =>
    `struct ${name};\nimpl ${name} { fn run(o: ${name}) { o.step(); } fn step(&self) {} }`,
  java: (name) => `class ${name} { void run(${name} o) { o.step(); } void step() {} }`,
  kt: (name) => `class ${name} {\n  fun run(o: ${name}) { o.step() }\n  fun step() {}\n}`,
  cs: (name) => `partial class ${name} { void run(${name} o) { o.step(); } void step() {} }`,
  php: (name) => `class ${name} { function run(${name} $o) { $o->step(); } function step() {} }`,
  cpp: (name) =>
    `struct ${name} { void run(${name} o) { o.step(); } void step(); };\nvoid ${name}::step() {}`,
  rb: (name) => `class ${name}\n  def run = ${name}.new.step\n  def step = 1\nend`,
  swift: (name) =>
    `struct ${name} { func run(o: ${name}) { o.step() } }\nextension ${name} { func step() {} }`,
  sh: () => 'run() { step; }\nstep() { :; }',
};

export const HEADERS = { go: 'package p\n', php: '<?php\n' };
