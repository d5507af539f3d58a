title: Anything
