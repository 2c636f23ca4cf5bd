runtime: nodejs
description: Refuses inputs that can never settle
