"""How fast prebrief is, through every interface and at several sizes of mailbox."""
