title: "gran: two studies, rerun"
author: The gran authors
copyright: "2026"
only_build_toc_files: true
exclude_patterns:
  - ".*"  # the setting above overlooks hidden folders, and .venv is full of .py files
  - "**/.*"
  - "notebooks/**.ipynb"  # copies that Jupytext made beside their sources

# `gran build` executes the notebooks with papermill and leaves their outputs in this cache.
execute:
  execute_notebooks: cache
  timeout: -1
  stderr_output: remove

parse:
  myst_enable_extensions: [dollarmath, substitution]

bibtex_bibfiles: [book/references.bib]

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
    gran_book: book/_ext
  recursive_update: true
  config:
    nb_custom_formats:
      .py: [jupytext.reads, {fmt: "py:percent"}]
    nb_render_markdown_format: myst
    nb_merge_streams: true
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    myst_heading_anchors: 3
    numfig: false  # captions carry the numbers of the two studies
    html_static_path: [book/_static]
    html_css_files: [book.css, print.css]
    html_js_files: [play.js, print.js, search.js, small-screens.js]
    html_use_index: false
    html_context: {default_mode: auto}
    smartquotes: false  # a column called a--b keeps its name
    html_copy_source: false
    html_show_sourcelink: false
    bibtex_reference_style: author_year
    default_role: literal
    autodoc_typehints: none
    napoleon_attr_annotations: false
    autodoc_member_order: bysource
    html_theme_options:
      navbar_persistent: []
      use_download_button: false
