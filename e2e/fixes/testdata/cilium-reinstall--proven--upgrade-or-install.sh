# One command serves the first run and the later ones.
sed -i 's/"$verb"/upgrade --install/' deploy
