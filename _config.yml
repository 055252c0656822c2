title: "gran: two studies, rerun"
author: The gran authors
copyright: "2026"
only_build_toc_files: true
exclude_patterns: [downloads]

execute:
  execute_notebooks: "off"  # papermill has run them

parse:
  myst_enable_extensions: [colon_fence, dollarmath]

bibtex_bibfiles: [references.bib]

html:
  home_page_in_navbar: true

launch_buttons:
  notebook_interface: jupyterlab
  binderhub_url: ""
  colab_url: ""

sphinx:
  extra_extensions:
    - sphinx-mathjax-offline
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
  local_extensions:
    overrides: _ext
  recursive_update: true
  config:
    html_use_index: false
    html_context: {default_mode: auto}
    smartquotes: false  # a column called a--b keeps its name
    html_copy_source: false
    html_show_sourcelink: false
    bibtex_reference_style: author_year
    default_role: literal
    autodoc_typehints: none
    autodoc_member_order: bysource
    myst_heading_anchors: 0
    nb_code_prompt_show: Show the imports
    nb_code_prompt_hide: Hide the imports
    html_theme_options:
      navbar_persistent: []
      use_download_button: false
