# Plays an agent's process: it bears the agent's name, and runs commands and hooks as its own children.
# It is Perl because that starts twenty times faster than Node, and can take a lock.
$| = 1;
my $exclusive = 2;
my %locks;
open($locks{$_}, '>>', $_) && flock($locks{$_}, $exclusive) || die "$_: $!" for split /\n/, $ENV{STAND_IN_LOCKS};

my %tickets;
my $no_waiting = 1;
print "ready\n";
while (1) {
  # A child's end interrupts the wait. The time limit covers one that ends just before the wait begins.
  local $SIG{CHLD} = sub {};
  while ((my $pid = waitpid(-1, $no_waiting)) > 0) { print delete $tickets{$pid}, " $?\n" }
  next if select(my $stdin = "\1", undef, undef, %tickets ? 0.05 : undef) < 1;
  sysread(STDIN, my $lines, 65536) or exit;
  $tickets{ start($_) } = $_ for split /\n/, $lines;
}

# A ticket is the start of the names of a request's files.
sub start {
  my ($ticket) = @_;
  my $pid = fork;
  return $pid if $pid;
  open(STDIN, '<', -e "$ticket.input" ? "$ticket.input" : '/dev/null');
  open(STDOUT, '>>', "$ticket.stdout");
  open(STDERR, '>>', "$ticket.stderr");
  open(REQUEST, '<', $ticket);
  (my $cwd, my $command, %ENV) = split /\0/, do { local $/; <REQUEST> }, -1;
  chdir $cwd and exec 'bash', '-c', $command;
  die "$cwd: $!\n";
}
__END__
