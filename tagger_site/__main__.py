"""The `tagwright` command, which `manage.py` and the worker processes also run."""

import gc
import os
import sys
from pathlib import Path

from tagger_site import __version__

_HELP = """\
Tagwright suggests tags for a blog's posts.

Usage: {program} COMMAND [OPTIONS]

  start             Open the site in your browser. Begin here
  sign_in_link      Print a new link that signs you in

Without the site, after one `migrate`:
  import_blog       Bring in a blog from its export, folder or address
  connect_blog      Connect a blog to its WordPress or Ghost site
  fit               Learn from the blogs
  suggest           Print tags for the posts in some files
  suggest_blogs     Print tags for each blog as a whole
  decide            Record accepted and rejected tags from a file
  write_back        Show, write or undo the changes to a blog
  export_corpus     Print every post
  export_decisions  Print every decision
  evaluate          Compare the methods

Looking after a site:
  backup            Save all the data to one file
  restore           Bring it back, here or on another machine
  migrate           Make the database, or update it after an upgrade
  invite            Print a link with which someone makes an account
  export_account    Save all that is one user's
  erase_account     Delete a user and all that is theirs
  serve             Serve a hosted site's pages
  worker            Run a hosted site's jobs

`{program} COMMAND --help` explains one, and `{program} help --commands` lists all.
TAGWRIGHT_DATA_DIR names the folder that holds the data."""


def main() -> None:
    program = "manage.py" if Path(sys.argv[0]).name == "manage.py" else "tagwright"
    match sys.argv[1:]:
        case [] | ["help" | "--help" | "-h"]:
            print(_HELP.format(program=program))
        case ["version" | "--version"]:
            print(f"Tagwright {__version__}")
        case arguments:
            from django.core.management import execute_from_command_line

            # Not a default: the user's shell may name the settings of another Django project.
            os.environ["DJANGO_SETTINGS_MODULE"] = "tagger_site.settings"
            # Idle BLAS threads would spin for 2**26 cycles, on cores that workers need.
            os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "18")
            try:
                execute_from_command_line([program, *arguments])
            except Exception as error:  # Here, it may come from the settings or from `migrate` too.
                from tagger_site.faults import cause_of

                if cause := cause_of(error):
                    sys.exit(f"CommandError: {cause}")
                raise
            finally:
                gc.freeze()  # Else Python walks every object once more on its way out.


if __name__ == "__main__":
    main()
