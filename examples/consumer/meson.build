project('triage', 'c', meson_version: '>= 0.57')

# With native: true, a cross build uses the build machine's generator.
runtime = dependency('tenon')
generator = dependency('tenon', native: true, version: '== ' + runtime.version())
tenon = find_program(generator.get_variable(pkgconfig: 'generator'), native: true)

hooks = files('ticket_hooks.c')
ticket = custom_target(
  'ticket',
  input: 'schemas/ticket.yaml',
  output: ['ticket.h', 'ticket.c', 'ticket_routes.c'],
  depfile: 'ticket.d',
  command: [
    tenon, 'gen', '@INPUT@', '-o', '@OUTDIR@', '--name', 'ticket', '--hooks', hooks, '--depfile', '@DEPFILE@',
  ],
)

# From an archive, the routes' text is linked only if the program calls ticket_accept or ticket_ask.
routes = static_library('ticket_routes', ticket[0], ticket[2], dependencies: runtime)

executable('triage', 'main.c', hooks, ticket[0], ticket[1], link_with: routes, dependencies: runtime)
