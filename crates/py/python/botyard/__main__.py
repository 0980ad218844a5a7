from _botyard import main

raise SystemExit(main())
